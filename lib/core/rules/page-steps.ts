// The steps of a sign-in or a scenario, one on each line: what a user does on a page, and what they then see.

import { say } from '../messages/index.ts';
import type { Message } from '../messages/message.ts';

const MOST_STEPS = 30;
const LONGEST_STEP = 1000;

/** Each action with the words for it. Its first word is the one that the docs give. */
const WORDS = {
  not_see: "not see|don't see|don’t see|do not see",
  see: 'see|expect|wait for',
  open: 'open|go to|goto|visit',
  click: 'click on|click|tap',
  fill: 'fill in|fill|type|enter',
  select: 'select|choose',
  uncheck: 'uncheck|untick',
  check: 'check|tick',
  press: 'press',
  hover: 'hover over|hover',
};
type Action = keyof typeof WORDS;

export interface PageStep {
  action: Action;
  /** A path, a key, or the words by which a user finds an element. */
  target: string;
  value: string;
  /** As it was written. */
  text: string;
}

const BULLET = /^(?:[-*+•]|\d+[.)])\s+/;
const QUOTED = `(?:"(.*?)"|“(.*?)”|'(.*?)'|‘(.*?)’)`;
const ONE = new RegExp(`^${QUOTED}$`);
/** "type A into B" names the value first. */
const TWO = new RegExp(String.raw`^${QUOTED}[\s,:=]*(?:with|as|to|(into|in|from))?\s*${QUOTED}$`, 'i');

const given = (groups: (string | undefined)[]) => groups.find((one) => one !== undefined) ?? '';

/** Null for a line that is no step. */
export function readStep(line: string): PageStep | null {
  const text = line.trim().replace(BULLET, '').normalize('NFC');
  if (text.length > LONGEST_STEP) return null;
  for (const [action, words] of Object.entries(WORDS) as [Action, string][]) {
    const rest = new RegExp(`^(?:${words}):?\\s+(.+)$`, 'i').exec(text)?.[1];
    if (!rest) continue;
    if (action === 'fill' || action === 'select') {
      const found = TWO.exec(rest);
      const [first, second] = [given(found?.slice(1, 5) ?? []), given(found?.slice(6) ?? [])];
      const [target, value] = found?.[5] ? [second, first] : [first, second];
      return target ? { action, target, value, text } : null;
    }
    const target = ONE.test(rest) ? given(ONE.exec(rest)?.slice(1) ?? []) : rest;
    if (action === 'open') return { action, target: pathIn(target), value: '', text };
    return target ? { action, target, value: '', text } : null;
  }
  return null;
}

/** People and agents also give the address of a server of their own, or leave out the slash. Only the app is ever opened. */
export const pathIn = (address: string) =>
  `/${address.trim().replace(/^(?:https?:\/\/[^/]*|localhost(?::\d+)?)?[/\\]*/i, '')}`;

/** A script may be a list or one text. Empty lines and `#` comments are no steps. */
export const stepLines = (script: string[]) =>
  script
    .flatMap((part) => part.split(/\r\n?|\n/))
    .map((line) => line.trim().replace(BULLET, ''))
    .filter((line) => line && !line.startsWith('#'));

export const stepsOf = (lines: string[] = []) => lines.flatMap((line) => readStep(line) ?? []);

export const isExpectation = ({ action }: PageStep) => action === 'see' || action === 'not_see';

export function scriptProblem(lines: string[]): Message | null {
  if (lines.length > MOST_STEPS) return say.pages.tooManySteps({ most: MOST_STEPS });
  const unread = lines.find((line) => !readStep(line));
  return unread === undefined ? null : say.pages.notAStep({ step: unread.slice(0, 200) });
}

/** Without an expectation, a sign-in that was refused would pass for one that worked. */
export function signInProblem(lines: string[]): Message | null {
  const steps = stepsOf(lines);
  const last = steps.at(-1);
  return (
    scriptProblem(lines) ?? (steps[0]?.action === 'open' && last && isExpectation(last) ? null : say.pages.signInForm)
  );
}

/** What a person needs to sign in by hand. */
export function loginOf(lines: string[] | undefined) {
  const steps = stepsOf(lines);
  const fields = steps.flatMap(({ action, target, value }) => (action === 'fill' ? { label: target, value } : []));
  return steps[0] ? { path: steps[0].target, fields } : null;
}
