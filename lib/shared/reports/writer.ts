import { formatDuration } from '../../core/messages/amounts.ts';
import { wordsOf } from '../../core/messages/index.ts';
import { plain, section, table } from '../../core/messages/markdown.ts';
import type { Language, Message } from '../../core/messages/message.ts';
import { koreanLabel } from '../../project/descriptions/features.ts';

export interface ReportOptions {
  language?: Language;
  /** Gives the address under which the report can show an artifact. */
  pictureOf?(name: string): string | undefined;
}

/** The pieces of a report, in its language. */
export function writerOf({ language = 'en', pictureOf }: ReportOptions) {
  const text = (message: Message) => wordsOf(message, language);
  const isKorean = language === 'ko';
  return {
    /** For a message whose parameters are Markdown already. */
    text,
    /** For a stored message, which may quote a user or an agent. */
    message: (message: Message) => plain(text(message)),
    feature: (name: Message) => plain(isKorean && typeof name === 'string' ? koreanLabel(name) : text(name)),
    duration: (ms: number) => text(formatDuration(ms)),
    section: (title: Message, ...blocks: (string | false)[]) => section(text(title), ...blocks),
    table: (head: Message[], rows: string[][]) => table(head.map(text), rows),
    picture(label: string, name: string | null) {
      const address = name && pictureOf?.(name);
      return address ? `![${label}](${address})` : false;
    },
  };
}
export type Writer = ReturnType<typeof writerOf>;
