/** Colours and cursor moves, titles and links, then any other control character but a tab or a line's end. */
const TERMINAL_CODES = /(?![\t\n])\p{Cc}(?:\[[\d;?]*[A-Za-z]|\]\d+;\P{Cc}*\p{Cc}?\\?)?/gu;

export const withoutCodes = (text: string) => text.replace(TERMINAL_CODES, '');
