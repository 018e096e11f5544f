// A new plan in the middle of the implementation: after the architect's conditions (D), or as autopilot (G).

import { lines, type Message } from '../../../core/messages/message.ts';
import { addJob, goToStep, recordEvent } from '../../../core/rules/draft.ts';
import { layersOf } from '../../../core/rules/graph.ts';
import { findTask, plannedTasks } from '../../../core/rules/run.ts';
import { hasEnded } from '../../../core/rules/state/statuses.ts';
import type { Task } from '../../../core/rules/state/task.ts';
import { sectionOf } from '../../../core/rules/task.ts';
import { reopenDependants } from '../../../core/rules/task-control.ts';
import { addTask, endTask, reopenTask, startAfresh } from '../../../core/rules/tasks.ts';
import { partOf } from '../../../core/rules/variants.ts';
import { buildSays } from '../messages/index.ts';
import type { BuildDraft, BuildTypes } from '../state.ts';
import { plannerTasks, startPlanner } from './planning.ts';

const waitingTasks = ({ run }: BuildDraft) => run.tasks.filter((task) => task.wait?.kind === 'plan');

export function startReplanning(draft: BuildDraft): void {
  const { run } = draft;
  if (run.own.replans >= run.settings.limits.replans) return replanFailed(draft, buildSays.outOfReplans);
  run.own.replans += 1;
  const troubles = waitingTasks(draft).map(
    ({ key, wait }) => `### Task ${key} can't go on\n\n${wait?.kind === 'plan' && wait.conditions}`,
  );
  const landed = plannedTasks(run)
    .filter((task) => task.status === 'completed' && !partOf(task))
    .map(({ key }) => key);
  const instructions = [
    'The implementation is under way, and the rest of it has to be planned again.',
    ...troubles,
    `These tasks have landed: ${landed.join(', ') || 'none'}. A section that you change is carried out again, so leave theirs as they are unless their code must change.`,
    'Find another approach for the work that failed. Split it into smaller sections, each with the specialty that suits it, and drop nothing that the user asked for.',
  ];
  startPlanner(draft, instructions.join('\n\n'));
}

export function afterReplanner(draft: BuildDraft): void {
  const planner = plannerTasks(draft).at(-1);
  if (planner?.status !== 'completed') return replanFailed(draft, planner?.reason ?? '');
  goToStep(draft, 'sections');
  addJob(draft, 'read_plan');
}

export function replanFailed(draft: BuildDraft, cause: Message): void {
  for (const task of waitingTasks(draft))
    endTask(draft, task, 'failed', lines(buildSays.noNewPlan({ cause }), task.failures.at(-1)?.summary));
  goToStep(draft, 'tasks');
}

function supersede(draft: BuildDraft, task: Task): void {
  if (task.status === 'completed') return;
  if (!hasEnded(task)) endTask(draft, task, 'cancelled', buildSays.superseded);
  task.superseded = true;
}

/** New sections become tasks, changed ones run again, and those that are gone no longer count. */
export function replanned(draft: BuildDraft, { plan }: BuildTypes['jobs']['read_plan']): void {
  const { run } = draft;
  const waiting = new Set(waitingTasks(draft).map(sectionOf));
  const layers = layersOf(plan.sections);
  run.own.plan = plan;
  recordEvent(draft, { type: 'planned', tasks: plan.sections.length, scenarios: plan.scenarios.length });
  for (const task of plannedTasks(run)) if (!layers.has(task.key) && !task.instructions) supersede(draft, task);

  const reopened: Task[] = [];
  for (const section of plan.sections) {
    const layer = layers.get(section.key) ?? 1;
    const task = findTask(run, section.key);
    if (!task) addTask(draft, { ...section, role: 'implementer', layer });
    else if (task.digest === section.digest && !waiting.has(task.key) && !task.superseded) {
      Object.assign(task, { layer, dependsOn: section.dependsOn });
    } else {
      Object.assign(task, structuredClone(section), { layer, superseded: false, spec: { type: 'code' } });
      startAfresh(draft, task, 'replanned');
      reopenTask(draft, task);
      reopened.push(task);
    }
  }
  for (const task of reopened) reopenDependants(draft, task);
  goToStep(draft, 'tasks');
}
