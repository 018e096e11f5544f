// What a user tells a run and its tasks while they are at work.

import { english, say } from '../messages/index.ts';
import { sentences } from '../messages/message.ts';
import { Refusal, stopJob } from './draft.ts';
import { isFor } from './jobs.ts';
import { freeKey } from './keys.ts';
import type { Draft } from './kind-rules.ts';
import { commitOf } from './outcome.ts';
import { isPlanQuestion } from './plan-questions.ts';
import { HEEDS_NO_WORDS, heedsWords } from './settings.ts';
import type { Run } from './state/run.ts';
import { hasEnded } from './state/statuses.ts';
import type { Task } from './state/task.ts';
import { isInContest, sectionOf } from './task.ts';
import { mayReopen, namedTask } from './task-control.ts';
import { addTask, queueTurn } from './tasks.ts';
import { givesVerdict, variantOf } from './variants.ts';

/** Only the task's own turns read its notes. */
const ownPurpose = (task: Task) => variantOf(task).purpose;

/** No agent takes input during a turn, so a turn at work is stopped, and its conversation resumed with the note. */
export function sendNote(draft: Draft, key: string, text: string): void {
  const task = namedTask(draft, key);
  if (!heedsWords(draft.run.settings, task.role)) throw new Refusal(HEEDS_NO_WORDS);
  if (givesVerdict(task)) throw new Refusal(say.task.hasNoAuthor({ task: key }));
  if (task.status === 'completed') return requestChange(draft, task, text);
  if (hasEnded(task)) throw new Refusal(say.task.alreadyEnded({ task: key }));
  const job = draft.run.jobs.find((candidate) => isFor(candidate, key));
  if (job?.kind === 'land') throw new Refusal(say.task.isLanding({ task: key }));
  task.notes.unread = [...(task.notes.unread ?? []), text];
  task.notes.all = [...(task.notes.all ?? []), text];
  draft.events.push({ type: 'note', task: key, text });
  if (job?.kind !== 'turn' || task.turn.purpose !== ownPurpose(task)) return;
  stopJob(draft, job);
  if (!draft.run.jobs.includes(job)) queueTurn(draft, task, {});
}

/** What has landed stays, so a change to it is a task of its own. */
function requestChange(draft: Draft, landed: Task, text: string): void {
  const { run } = draft;
  if (!mayReopen(draft, landed) || draft.run.step !== 'tasks')
    throw new Refusal(say.task.movedOn({ task: landed.key }));
  const key = freeKey(run, `${landed.key}+`);
  const { role, title, specialty, tier, layer } = landed;
  const instructions = `Task ${landed.key} (${english(title)}) has landed as ${commitOf(landed)}. The user has read it, and asks for this change:\n\n${text}`;
  addTask(draft, {
    key,
    role,
    title: sentences('Δ', title),
    instructions,
    specialty,
    tier,
    layer: layer + 1,
    dependsOn: [landed.key],
  });
  draft.events.push({ type: 'note', task: key, text });
}

/** Work with an unread note goes back to its agent before it is checked, reviewed or landed. */
export function turnBackForNotes(draft: Draft, task: Task): void {
  const isPastWork = task.status === 'in_progress' || (task.status === 'pending' && task.turn.purpose === 'review');
  if (task.notes.unread && isPastWork && !isInContest(task))
    queueTurn(draft, task, { purpose: ownPurpose(task), cue: 'continue' });
}

export function readNotes(task: Task): void {
  if (!task.notes.unread || task.turn.purpose !== ownPurpose(task)) return;
  task.notes.next = [task.notes.next, ...task.notes.unread.map((text) => `The user says:\n\n${text}`)]
    .filter(Boolean)
    .join('\n\n');
  task.notes.unread = undefined;
}

/** The answers that go on with the run as a whole. Any other's note has a task of its own to go to. */
const GOES_ON = ['approve', 'use', 'test'];

/** All that the user has said which concerns a task, for every role that takes a turn for it. `ofRun`: also about all. */
export function notesFor({ decisions, tasks }: Run, task: Task, ofRun = true): string[] {
  const own = tasks.filter((other) => sectionOf(other) === sectionOf(task));
  const withAnswers = decisions.flatMap(({ kind, task: about, answer }) => {
    // Every prompt has these, beside their questions.
    if (isPlanQuestion({ kind })) return [];
    const concernsIt =
      about === null ? ofRun && GOES_ON.includes(answer?.option ?? '') : own.some(({ key }) => key === about);
    return (concernsIt && answer?.note.trim()) || [];
  });
  return [...new Set([...withAnswers, ...own.flatMap(({ notes: { all: notes = [] } }) => notes)])];
}
