// Writes Markdown.
import { withoutCodes } from './terminal-codes.ts';

export const oneLine = (text: string) => withoutCodes(text.replace(/\s+/g, ' ')).trim();

/** Text from a user or an agent, for a line or a table cell in which it must stay text. */
export const plain = (text: string) => oneLine(text).replace(/[\\`*[\]<>|&~]|(?<![a-z0-9])_|_(?![a-z0-9])/gi, '\\$&');

const longerThanAnyIn = (text: string, least: number) =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), least));

export function code(text: string): string {
  const ticks = longerThanAnyIn(text, 1);
  const pad = text.includes('`') ? ' ' : '';
  return `${ticks}${pad}${oneLine(text)}${pad}${ticks}`;
}

export function fenced(text: string, language = 'text'): string {
  const fence = longerThanAnyIn(text, 3);
  return `${fence}${language}\n${withoutCodes(text).trimEnd()}\n${fence}`;
}

export function table(head: string[], rows: string[][]): string {
  // A bar ends a cell even inside a code span, unless it is escaped.
  const line = (cells: string[]) => `| ${cells.map((cell) => cell.replace(/(?<!\\)\|/g, '\\|')).join(' | ')} |`;
  return [head, head.map(() => '---'), ...rows].map(line).join('\n');
}

export const bullets = (lines: string[]) => lines.map((line) => `- ${line}`).join('\n');

/** Joins the blocks that apply into a document. */
export const document = (...blocks: (string | false | null | undefined)[]) =>
  `${blocks.filter(Boolean).join('\n\n')}\n`;
export const section = (title: string, ...blocks: (string | false)[]) => document(`## ${title}`, ...blocks).trimEnd();

/** Slack takes these three for mentions and links, whatever `mrkdwn` says. */
export const forSlack = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
