/** Colours and cursor moves, titles and links, then any other control character but a tab or a line's end. */
const TERMINAL_CODES = /(?![\t\n])\p{Cc}(?:\[[\d;?]*[A-Za-z]|\]\d+;\P{Cc}*\p{Cc}?\\?)?/gu;

export const withoutCodes = (text: string) => text.replace(TERMINAL_CODES, '');

/** What a program printed. */
export const Output = ({ text }: { text: string }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
  <pre tabIndex={0} className="max-h-96 overflow-y-auto whitespace-pre-wrap rounded-md border bg-sunken p-2 text-xs">
    {withoutCodes(text).trimEnd()}
  </pre>
);
