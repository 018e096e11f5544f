import { say } from '../../core/messages/index.ts';
import type { Message } from '../../core/messages/message.ts';
import { VERDICT_FILE } from '../../core/rules/paths.ts';
import { asText, essenceOf, Unreadable, valuesAt, valuesIn } from '../../project/plans/loose.ts';
import { MAX_TEXT } from './findings.ts';

const NOT_BLOCKED = /^(false|no|none|nothing|na|notblocked|없음|)$/;
const UNCLEAR = say.work.unclearBlocker({ verdictFile: VERDICT_FILE });

function read(source: string): string | null {
  const values = valuesIn(source);
  const [word] = values.flatMap((value) => valuesAt(value, 'blocked blocker blockers blockedby')).map(asText);
  const hasStatus = values.some((value) => essenceOf(asText(valuesAt(value, 'status verdict'))) === 'blocked');
  if (word !== undefined && word !== 'true') return NOT_BLOCKED.test(essenceOf(word)) ? null : word;
  if (word === undefined && !hasStatus && !/^[\s*#]*(i am |i'm )?blocked\b/i.test(source)) return null;
  const why = asText(values.flatMap((value) => valuesAt(value, 'reason notes message details why')));
  if (why || source.includes('{')) return why || '';
  return source.trim();
}

/** What a working role wrote to its verdict file to say that it can't go on, or else why that can't be told. */
export function parseBlocker(source: string | null): { blocker: string | null; problem: Message } {
  try {
    const blocker = source && /block/i.test(source) ? read(source.slice(0, 10 * MAX_TEXT)) : null;
    return { blocker: blocker?.slice(0, MAX_TEXT) || null, problem: blocker === '' ? UNCLEAR : '' };
  } catch (error) {
    if (error instanceof Unreadable) return { blocker: null, problem: UNCLEAR };
    throw error;
  }
}
