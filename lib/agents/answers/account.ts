// What a working role writes to its verdict file about its task. All of it is optional.

import { oneLine } from '../../core/messages/markdown.ts';
import type { Account } from '../../core/rules/state/task.ts';
import { asText, essenceOf, isRecord, oneOf, Unreadable, valuesAt, valuesIn } from '../../project/plans/loose.ts';
import { MAX_TEXT } from './findings.ts';

const MAX_TITLE = 100;
const MOST_PAGES = 4;
const NOTHING = /^(false|no|none|null|na|notneeded|없음|)$/;

const outcomeSchema = oneOf('outcome', {
  unclear: 'ambiguous needsclarification needsinfo 불명확',
  already_done: 'alreadyfixed alreadyimplemented 이미완료',
  mistaken: 'invalid notabug cannotreproduce',
  flaky: 'flake',
  unrelated: 'preexisting infrastructure',
  no_reply: 'noreplyneeded',
});

const pagesIn = (text: string) =>
  [...new Set(text.replace(/https?:\/\/[^/\s]+\/?/g, '/').match(/(?<![^\s,`"'])\/(?!\/)[^\s,`"'\\]*/g))].slice(
    0,
    MOST_PAGES,
  );

function read(source: string): Account {
  const records = valuesIn(source).filter(isRecord);
  const all = (names: string) => records.flatMap((record) => valuesAt(record, names));
  function text(names: string): string | undefined {
    const found = asText(all(names)[0]).slice(0, MAX_TEXT);
    return NOTHING.test(essenceOf(found)) ? undefined : found;
  }
  const title = text('title subject committitle commitmessage')?.split('\n')[0];
  const pages = pagesIn(text('pages page routes') ?? '');
  const account = {
    title: title && oneLine(title).slice(0, MAX_TITLE),
    summary: text('summary description'),
    pages: pages.length > 0 ? pages : undefined,
    answer: asText(all('answer reply question questions')[0])
      .replace(/^n\/a$/i, '')
      .slice(0, MAX_TEXT),
    outcome: all('outcome status verdict result')
      .map((word) => outcomeSchema.safeParse(word).data)
      .find(Boolean),
    plan: text('needsplan needplan'),
  };
  if (account.outcome) account.answer ||= text('reason why explanation message notes') ?? '';
  const given = Object.entries(account).filter(([, value]) => value);
  const isProse = given.length === 0 && !/[{[]/.test(source) && source.trim();
  return isProse ? { answer: source.trim().slice(0, MAX_TEXT) } : Object.fromEntries(given);
}

export function parseAccount(source: string | null): Account {
  try {
    return source ? read(source.slice(0, 10 * MAX_TEXT)) : {};
  } catch (error) {
    if (error instanceof Unreadable) return {};
    throw error;
  }
}
