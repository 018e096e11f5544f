export const MAX_BYTES = 100_000;
export const MOST_STEPS = 250;
export const MOST_INPUTS = 30;
export const MOST_OPTIONS = 10;
/** Of one step, and of all steps of a run together. */
export const [MOST_ITEMS, MOST_ITEMS_IN_ALL] = [50, 500];
export const [USUAL_TRIES, MOST_TRIES] = [3, 10];
/** As the YAML library counts them: an alias weighs as much as the aliases inside what it stands for. */
export const MOST_ALIASES = 100;
export const MAX_DEPTH = 40;
/** Of an input's value, and of what is kept of a command's output. */
export const MAX_VALUE = 16_000;
/** Begins an output of which only the end was kept. */
export const CUT = '[…]\n';
export const MAX_TIMEOUT_MS = 24 * 60 * 60_000;
