import { inWords } from '../../lib/core/messages/index.ts';

/** The same function, with every message in its result put into English. */
export const inEnglish =
  (work) =>
  (...given) =>
    inWords(work(...given), 'en');
