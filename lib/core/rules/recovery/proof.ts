// Work that passes its checks and is not proved goes back to its author once. After that it lands as it is.

import { say } from '../../messages/index.ts';
import { code } from '../../messages/markdown.ts';
import type { Message } from '../../messages/message.ts';
import { joined, lines, paragraphs, sentences } from '../../messages/message.ts';
import { aboutUnproved, unprovedClaims } from '../claims.ts';
import type { Draft } from '../kind-rules.ts';
import { heedsWords } from '../settings.ts';
import type { Run } from '../state/run.ts';
import type { Task } from '../state/task.ts';
import { moveTask, queueAttempt } from '../tasks.ts';
import { variantOf } from '../variants.ts';
import { hasAttemptsLeft } from './defaults.ts';
import { recordFailure } from './failures.ts';

export const mayHaveFurtherTurn = (run: Run, task: Task) =>
  heedsWords(run.settings, task.role) && hasAttemptsLeft(run, task) && variantOf(task).afterReview === 'recover';

/** What no test notices, for the author. Null if the work is proved, or if no further turn is due for that. */
export function takeProofGap({ run }: Draft, task: Task): Message | null {
  const { proof, wasAskedForProof } = task.evidence;
  const unproved = unprovedClaims(task);
  if (!proof || unproved.length === 0 || wasAskedForProof || !mayHaveFurtherTurn(run, task)) return null;
  task.evidence.wasAskedForProof = true;
  const claims = unproved.map((claim) =>
    sentences(
      '-',
      aboutUnproved(task, claim),
      claim.tests.length > 0 && say.proof.tests({ tests: claim.tests.map(code).join(', ') }),
    ),
  );
  const parts = proof.unnoticed.flatMap(({ type, file, line, text }) =>
    type === 'part' ? `- ${code(`${file}:${line}`)} ${text && code(text)}` : [],
  );
  return paragraphs(lines(...claims), parts.length > 0 && lines(joined([say.proof.part, ''], ':'), ...parts));
}

/** The turn costs no retry, since the work could land without it. */
export function askForProofOrLand(draft: Draft, task: Task): void {
  const detail = takeProofGap(draft, task);
  if (!detail) return moveTask(draft, task, 'in_progress', 'land');
  recordFailure(draft, task, { kind: 'unproved', summary: say.proof.wanted, detail });
  queueAttempt(draft, task);
}
