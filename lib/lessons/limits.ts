/** In characters. */
export const MAX_LESSON = 400;
