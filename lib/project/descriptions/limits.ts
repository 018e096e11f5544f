// Kept free of the schema library, which `zeus parse` would otherwise have to load.

import { say } from '../../core/messages/index.ts';

export const MAX_DESCRIPTION_LENGTH = 100_000;
export const TOO_LONG = say.request.descriptionTooLong;
export const EMPTY = say.request.descriptionEmpty;
