// Kept free of the schema library, which `zeus parse` would otherwise have to load.

export const MAX_DESCRIPTION_LENGTH = 100_000;
export const TOO_LONG = 'The description is longer than 100,000 characters.';
export const EMPTY = 'The description is empty. Say in a sentence what to build.';
