// From the user's request to a phase that is confirmed and in order: drafts, confirmation, the planner's part.

import { NO_CHOICES } from '../../../rules/choices.ts';
import { cancel } from '../../../rules/control.ts';
import { ask } from '../../../rules/decisions.ts';
import {
  addJob,
  beginPhase,
  type Draft,
  endPhase,
  goToStep,
  notePrepared,
  recordError,
  stepOf,
} from '../../../rules/draft.ts';
import type { JobResults } from '../../../rules/jobs.ts';
import { skipToReport } from '../../../rules/phases/report.ts';
import type { Run } from '../../../rules/state/run.ts';
import { addTask } from '../../../rules/tasks.ts';
import type { Round } from '../schema.ts';
import { DOCUMENTS, milestoneOf, phaseLabel } from '../state.ts';
import { describeRound } from '../wording.ts';

const DRAFT = '@draft';
const CANCEL = { key: 'cancel', label: 'Cancel the run' };
const DEFAULT_INTENT = 'Describe the project as it is, and plan the work that it most needs next.';

export const orderKey = ({ phase }: Round) => `@order-${phase.id}`;
export const isDraft = ({ key }: { key: string }) => key.startsWith(DRAFT);
const drafts = ({ tasks }: Run) => tasks.filter(isDraft);

export function planning(draft: Draft): void {
  const milestone = milestoneOf(draft.run);
  switch (stepOf(draft)) {
    case null:
      if (milestone.rounds.length > 0) return readPhase(draft);
      return milestone.intent === null ? confirm(draft) : prepare(draft);
    case 'confirm':
      return confirm(draft);
    case 'draft':
      return afterDraft(draft);
    case 'approval':
      return awaitApproval(draft, []);
    case 'order':
      return readPhase(draft);
  }
}

function prepare(draft: Draft): void {
  goToStep(draft, 'branch');
  addJob(draft, 'prepare');
}

export function prepared(draft: Draft, result: JobResults['prepare']): void {
  const { intent } = milestoneOf(draft.run);
  notePrepared(draft, result);
  if (intent === null) readPhase(draft);
  else startDraft(draft, intent);
}

function readPhase(draft: Draft): void {
  goToStep(draft, 'read');
  addJob(draft, 'read_phase');
}

function startDraft(draft: Draft, brief: string): void {
  const milestone = milestoneOf(draft.run);
  const number = drafts(draft.run).length + 1;
  if (number === 1) milestone.drafted = [...milestone.missing];
  const key = number === 1 ? DRAFT : `${DRAFT}-${number}`;
  addTask(draft, { key, role: 'planner', title: `Draft ${milestone.drafted.join(', ')}`, tier: 'deep', brief });
  goToStep(draft, 'draft');
}

function afterDraft(draft: Draft): void {
  const milestone = milestoneOf(draft.run);
  const task = drafts(draft.run).at(-1);
  if (task?.status === 'completed') return readPhase(draft);
  // After a failed revision the branch holds drafts that the user has turned down.
  if (!milestone.upcoming || drafts(draft.run).length > 1)
    return planFailed(draft, `The planner's drafts failed. ${task?.reason}`);
  recordError(draft, 'STEP_SKIP', `The missing documents were not drafted. ${task?.reason}`);
  Object.assign(milestone, { intent: null, drafted: [] });
  confirm(draft);
}

function awaitApproval(draft: Draft, evidence: { label: string; text: string }[]): void {
  const milestone = milestoneOf(draft.run);
  goToStep(draft, 'approval');
  const answer = ask(draft, {
    key: `drafts:${drafts(draft.run).length}`,
    kind: 'approve_drafts',
    question: `Use these drafts of ${milestone.drafted.join(', ')}?`,
    evidence,
    options: [
      { key: 'use', label: 'Use them' },
      { key: 'revise', label: 'Have the planner change it as the note says' },
      CANCEL,
    ],
    fallback: {
      option: 'use',
      reason: 'You asked for the drafts, and the plan among them can be carried out.',
      undo: 'They are a commit of their own on the branch: revert it with git.',
    },
  });
  if (answer?.option === 'cancel') cancel(draft);
  if (answer?.option === 'revise')
    startDraft(
      draft,
      `${milestone.intent}\n\nYour drafts are in the folder. The user wants changes:\n\n${answer.note}`,
    );
  if (answer?.option !== 'use') return;
  milestone.intent = null;
  confirm(draft);
}

/** Nothing is written to the repository, and nothing is spent on the phase, before this is answered. */
function confirm(draft: Draft): void {
  const { run } = draft;
  const milestone = milestoneOf(run);
  const { upcoming, missing } = milestone;
  if (!upcoming) return planFailed(draft, `${milestone.file} has no open item.`);
  if (milestone.yes && milestone.confirmed === null) {
    milestone.confirmed = upcoming.digest;
    return prepare(draft);
  }
  const isNew = stepOf(draft) !== 'confirm';
  const asked = run.decisions.filter(({ kind }) => kind === 'confirm_phase').length;
  const mayDraft = missing.length > 0 && drafts(run).length === 0;
  const changed = milestone.confirmed === null ? '' : `${milestone.file} has changed. `;
  const rest = milestone.all ? ', and then the remaining phases' : '';
  goToStep(draft, 'confirm');
  const answer = ask(draft, {
    key: `phase:${isNew ? asked + 1 : asked}`,
    kind: 'confirm_phase',
    offered: upcoming.items.map(({ key }) => key),
    question: `${changed}Carry out ${phaseLabel(upcoming.phase)} (${upcoming.items.length} task(s))${rest}?`,
    evidence: [
      { label: 'phase', text: describeRound(upcoming.items) },
      { label: 'missing', text: missing.map((name) => `${name}: ${DOCUMENTS[name]}`).join('\n') },
      { label: 'warnings', text: milestone.warnings.map(({ text }) => text).join('\n') },
    ].filter(({ text }) => text),
    options: [
      { key: 'approve', label: 'Carry it out' },
      ...(mayDraft ? [{ key: 'draft', label: 'First draft the missing documents, with the note as your intent' }] : []),
      CANCEL,
    ],
    fallback: {
      option: 'approve',
      reason: 'It is the phase that was asked for, or else the first that is open.',
      undo: `Delete the branch ${run.branch}, or revert its commits if it has been applied.`,
    },
  });
  if (!answer) return;
  if (answer.option === 'cancel') return cancel(draft);
  const { skip, tiers } = milestone.choices;
  const more = answer.choices ?? NO_CHOICES;
  milestone.choices = { skip: [...skip, ...more.skip], tiers: { ...tiers, ...more.tiers } };
  if (answer.option === 'draft') milestone.intent = answer.note.trim() || DEFAULT_INTENT;
  else milestone.confirmed = upcoming.digest;
  prepare(draft);
}

export function phaseRead(draft: Draft, read: JobResults['read_phase']): void {
  const { run } = draft;
  const milestone = milestoneOf(run);
  if (read.problem !== null) return planFailed(draft, read.problem);
  const { round, missing, warnings, planDigest } = read;
  const isFirst = milestone.rounds.length === 0;
  // The user's choices name tasks by their place in the phase as it was.
  if (isFirst && milestone.upcoming?.digest !== round.digest) milestone.choices = NO_CHOICES;
  Object.assign(milestone, { upcoming: round, missing });
  milestone.warnings.push(...warnings.filter(({ text }) => !milestone.warnings.some((known) => known.text === text)));
  if (isFirst) milestone.planDigest = planDigest;
  if (milestone.intent !== null) return awaitApproval(draft, read.drafts);
  if (isFirst && milestone.confirmed !== round.digest) return confirm(draft);

  const isTaken = (key: string) => run.tasks.some((task) => task.key === key);
  const repeated = round.items.find(({ key }) => isTaken(key));
  if (repeated) return planFailed(draft, `${repeated.key} names a task of an earlier phase too.`);
  if (round.unclear.length > 0 && !isTaken(orderKey(round))) {
    addTask(draft, { key: orderKey(round), role: 'planner', title: 'Put the tasks in order', isAdvice: true });
    return goToStep(draft, 'order');
  }
  milestone.rounds.push(round);
  milestone.upcoming = null;
  endPhase(draft, 'completed');
  beginPhase(draft, 'implementation');
}

/** Phases that have been carried out stand. Any later one is named as left undone. */
export function planFailed(draft: Draft, cause: string): void {
  const milestone = milestoneOf(draft.run);
  milestone.upcoming = null;
  recordError(draft, 'PHASE_SKIP', cause);
  endPhase(draft, 'failed');
  if (milestone.rounds.length === 0) return skipToReport(draft, 'There was no phase to carry out.');
  draft.run.caveats.push(`The remaining phases were not carried out. ${cause}`);
  beginPhase(draft, 'testing');
}
