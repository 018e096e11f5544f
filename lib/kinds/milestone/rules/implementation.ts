// One round: the sections, the tasks, the ticks.

import type { Message } from '../../../messages/message.ts';
import { addJob, beginPhase, type Draft, endPhase, goToStep, stepOf } from '../../../rules/draft.ts';
import type { JobResults } from '../../../rules/jobs.ts';
import { takeBaseline } from '../../../rules/phases/checks.ts';
import { noteSurvey } from '../../../rules/phases/readiness.ts';
import { skipToReport } from '../../../rules/phases/report.ts';
import { plannedTasks } from '../../../rules/run.ts';
import { addTask } from '../../../rules/tasks.ts';
import { milestoneSays } from '../messages/index.ts';
import { currentRound, milestoneOf, phaseLabel } from '../state.ts';
import { noteOf } from './ticks.ts';

export function implementation(draft: Draft): void {
  const milestone = milestoneOf(draft.run);
  if (stepOf(draft) === null) return startJob(draft, 'write_sections');
  const round = currentRound(milestone);
  round.note = noteOf(draft.run, round);
  startJob(draft, 'tick');
}

function startJob(draft: Draft, kind: 'write_sections' | 'tick'): void {
  goToStep(draft, kind);
  addJob(draft, kind);
}

export function surveyed(draft: Draft, result: JobResults['survey']): void {
  if (draft.run.phase === 'planning') return noteSurvey(draft, result);
  // A run that an earlier release stored measures its checks after the planning.
  takeBaseline(draft, result.project);
  startJob(draft, 'write_sections');
}

export function sectionsWritten(draft: Draft): void {
  const { phase, items } = currentRound(milestoneOf(draft.run));
  const layers = Math.max(...items.map(({ layer }) => layer));
  draft.events.push({ type: 'round', phase: phaseLabel(phase), tasks: items.length, layers });
  for (const item of items) {
    const { edges, neededBy, text, mark, isCheck, ...section } = item;
    addTask(draft, { ...section, role: 'implementer', ...(isCheck && { mayBeEmpty: 'check', stage: 'land' }) });
    item.text = '';
  }
  goToStep(draft, 'tasks');
}

export function ticked(draft: Draft, { conflicts, next, following }: JobResults['tick']): void {
  const { run } = draft;
  const milestone = milestoneOf(run);
  const tasks = plannedTasks(run);
  const landed = tasks.filter(({ status }) => status === 'completed').length;
  Object.assign(milestone, { conflicts, next });
  draft.events.push({ type: 'ticked', file: milestone.file, conflicts, next: next && phaseLabel(next) });
  endPhase(draft, landed > 0 ? 'completed' : 'failed');
  if (landed === 0) return skipToReport(draft, milestoneSays.noTaskLanded);
  // A later phase builds on all of this one.
  if (!milestone.all || !following || landed < tasks.length || run.stopped) return beginPhase(draft, 'testing');
  milestone.target = following.id;
  beginPhase(draft, 'planning');
}

export function tickFailed(draft: Draft, cause: Message): void {
  const conflict = milestoneSays.tickingFailed({ file: milestoneOf(draft.run).file, cause });
  draft.run.caveats.push(conflict);
  ticked(draft, { conflicts: [conflict], next: null, following: null });
}
