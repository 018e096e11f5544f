import { koreanLabel } from '../descriptions/features.ts';
import { sayIn } from '../messages/language.ts';
import { plain, section, table } from '../messages/markdown.ts';
import type { Language } from '../rules/settings.ts';
import { formatDuration } from './wording.ts';

export interface ReportOptions {
  language?: Language;
  /** Gives the address under which the report can show an artifact. */
  pictureOf?(name: string): string | undefined;
}

const UNITS: Record<string, string> = { h: '시간', min: '분', s: '초' };

/** The pieces of a report, in its language. */
export function writerOf({ language, pictureOf }: ReportOptions) {
  const say = sayIn(language);
  const isKorean = language === 'ko';
  return {
    say,
    /** A stored message, which may quote a user or an agent. */
    message: (text: string) => plain(say(text)),
    feature: (name: string) => plain(isKorean ? koreanLabel(name) : name),
    duration: (ms: number) =>
      formatDuration(ms).replace(/ (h|min|s)\b/g, (same, unit) => (isKorean && UNITS[unit]) || same),
    section: (title: string, ...blocks: (string | false)[]) => section(say(title), ...blocks),
    table: (head: string[], rows: string[][]) => table(head.map(say), rows),
    picture(label: string, name: string | null) {
      const address = name && pictureOf?.(name);
      return address ? `![${label}](${address})` : false;
    },
  };
}
export type Writer = ReturnType<typeof writerOf>;
