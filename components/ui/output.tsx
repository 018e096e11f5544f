import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';

/** What a program printed. */
export const Output = ({ text }: { text: string }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
  <pre tabIndex={0} className="max-h-96 overflow-y-auto whitespace-pre-wrap rounded-md border bg-sunken p-2 text-xs">
    {withoutCodes(text).trimEnd()}
  </pre>
);
