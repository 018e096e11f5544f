// Zeus's verdict on the work in a pull request, which is also its status on the commit.

import { oneLine } from '../../core/messages/markdown.ts';
import type { Message } from '../../core/messages/message.ts';
import { isShown } from '../../core/rules/state/proof.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { verdictInShort } from '../../shared/reports/pull-request.ts';
import { assessed, forPosting, inItsWords } from './description.ts';
import type { Sight } from './rules/sight.ts';

/** GitHub takes 140 characters for the text of a status, and none beyond the basic plane. */
const MAX_LENGTH = 139;

export function asStatus(run: Run, message: Message): string {
  const text = oneLine(forPosting(run, inItsWords(run, message)).replace(/[\u{10000}-\u{10ffff}]/gu, ''));
  return text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}…` : text;
}

/** `runs` are those whose work it has. */
export function verdictOn(runs: Run[]): Sight['verdict'] {
  const [[first], all] = [runs, assessed(runs)];
  if (!first) return { isProved: false, mayMerge: false, text: '' };
  const isProved = all.every(({ lacks }) => lacks.length === 0);
  return {
    isProved,
    mayMerge: isProved && all.every(({ judged, rows }) => judged.length === 0 && rows.every(isShown)),
    text: asStatus(first, verdictInShort(all)),
  };
}
