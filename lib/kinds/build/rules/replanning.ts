// A new plan in the middle of the implementation: after the architect's conditions (D), or as autopilot (G).

import type { Message } from '../../../messages/message.ts';
import { lines } from '../../../messages/message.ts';
import { addJob, type Draft, goToStep } from '../../../rules/draft.ts';
import { layersOf } from '../../../rules/graph.ts';
import type { JobResults } from '../../../rules/jobs.ts';
import { plannedTasks } from '../../../rules/run.ts';
import type { Task } from '../../../rules/state/task.ts';
import { hasEnded } from '../../../rules/statuses.ts';
import { sectionOf } from '../../../rules/task.ts';
import { reopenDependants } from '../../../rules/task-control.ts';
import { addTask, endTask, reopenTask, startAfresh } from '../../../rules/tasks.ts';
import { buildSays } from '../messages/index.ts';
import { buildOf } from '../state.ts';
import { plannerTasks, startPlanner } from './planning.ts';

const waitingTasks = ({ run }: Draft) => run.tasks.filter((task) => task.wait?.kind === 'plan');

export function startReplanning(draft: Draft): void {
  const { run } = draft;
  if (run.replans >= run.settings.limits.replans) return replanFailed(draft, buildSays.outOfReplans);
  run.replans += 1;
  const troubles = waitingTasks(draft).map(
    ({ key, wait }) => `### Task ${key} can't go on\n\n${wait?.kind === 'plan' && wait.conditions}`,
  );
  const landed = plannedTasks(run)
    .filter(({ status, part }) => status === 'completed' && !part)
    .map(({ key }) => key);
  const brief = [
    'The implementation is under way, and the rest of it has to be planned again.',
    ...troubles,
    `These tasks have landed: ${landed.join(', ') || 'none'}. A section that you change is carried out again, so leave theirs as they are unless their code must change.`,
    'Find another approach for the work that failed. Split it into smaller sections, each with the specialty that suits it, and drop nothing that the user asked for.',
  ];
  startPlanner(draft, brief.join('\n\n'));
}

export function afterReplanner(draft: Draft): void {
  const planner = plannerTasks(draft).at(-1);
  if (planner?.status !== 'completed') return replanFailed(draft, planner?.reason ?? '');
  goToStep(draft, 'sections');
  addJob(draft, 'read_plan');
}

export function replanFailed(draft: Draft, cause: Message): void {
  for (const task of waitingTasks(draft))
    endTask(draft, task, 'failed', lines(buildSays.noNewPlan({ cause }), task.failures.at(-1)?.summary));
  goToStep(draft, 'tasks');
}

function supersede(draft: Draft, task: Task): void {
  if (task.status === 'completed') return;
  if (!hasEnded(task)) endTask(draft, task, 'cancelled', buildSays.superseded);
  task.superseded = true;
}

/** New sections become tasks, changed ones run again, and those that are gone no longer count. */
export function replanned(draft: Draft, { plan }: JobResults['read_plan']): void {
  const { run } = draft;
  const waiting = new Set(waitingTasks(draft).map(sectionOf));
  const layers = layersOf(plan.sections);
  buildOf(run).plan = plan;
  draft.events.push({ type: 'planned', tasks: plan.sections.length, scenarios: plan.scenarios.length });
  for (const task of plannedTasks(run)) if (!layers.has(task.key) && !task.brief) supersede(draft, task);

  const reopened: Task[] = [];
  for (const section of plan.sections) {
    const layer = layers.get(section.key) ?? 1;
    const task = run.tasks.find(({ key }) => key === section.key);
    if (!task) addTask(draft, { ...section, role: 'implementer', layer });
    else if (task.digest === section.digest && !waiting.has(task.key) && !task.superseded) {
      Object.assign(task, { layer, dependsOn: section.dependsOn });
    } else {
      Object.assign(task, structuredClone(section), { layer, superseded: false, mayBeEmpty: null });
      startAfresh(draft, task, 'replanned');
      reopenTask(draft, task);
      reopened.push(task);
    }
  }
  for (const task of reopened) reopenDependants(draft, task);
  goToStep(draft, 'tasks');
}
