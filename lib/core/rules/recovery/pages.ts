// What is newly wrong on a page goes back to the author before any review. What stays is told to the user.

import { say } from '../../messages/index.ts';
import { lines, sentences } from '../../messages/message.ts';
import type { Draft } from '../kind-rules.ts';
import { aboutPage, blemishesOn, faultsOn, playedBy, serverLogOf } from '../pages.ts';
import type { Task } from '../state/task.ts';
import { queueAttempt } from '../tasks.ts';
import { recordFailure } from './failures.ts';
import { mayHaveFurtherTurn } from './proof.ts';

const [TURNS_FOR_FAULTS, TURNS_FOR_THE_REST] = [2, 1];

/** The turn costs no retry, since the work could land without it. Returns whether the task has been given one. */
export function sendBackForPages(draft: Draft, task: Task): boolean {
  const pages = playedBy(task);
  const { seed, signIn } = task.evidence.declared ?? {};
  // The author's own seed or sign-in may be why there is no picture.
  const unreached = (seed || signIn ? pages : []).flatMap((page) => {
    const cause = page.after ? !page.before && page.problems?.before : !page.faults?.length && page.problems?.after;
    return cause ? aboutPage(page, cause) : [];
  });
  const faults = faultsOn(pages);
  const all = [...faults, ...unreached, ...blemishesOn(pages)];
  const turns = task.failures.filter(({ kind }) => kind === 'pages').length;
  const isDue = all.length > 0 && turns < (faults.length > 0 ? TURNS_FOR_FAULTS : TURNS_FOR_THE_REST);
  if (!isDue || !mayHaveFurtherTurn(draft.run, task)) return false;
  recordFailure(draft, task, {
    kind: 'pages',
    summary: say.pages.sentBack,
    detail: lines(...all.map((one) => sentences('-', one)), ...serverLogOf(pages)),
  });
  queueAttempt(draft, task);
  return true;
}
