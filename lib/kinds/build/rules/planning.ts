import type { Message } from '../../../messages/message.ts';
import { ask, openDecisions, STOP } from '../../../rules/decisions.ts';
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
import { freeKey } from '../../../rules/keys.ts';
import { skipToReport } from '../../../rules/phases/report.ts';
import { makesPlan } from '../../../rules/roles.ts';
import { heedsWords } from '../../../rules/settings.ts';
import type { Task } from '../../../rules/state/task.ts';
import { addTask } from '../../../rules/tasks.ts';
import { buildSays } from '../messages/index.ts';
import { buildOf } from '../state.ts';

export const plannerTasks = ({ run }: Draft) => run.tasks.filter((task) => makesPlan(task));

export function planning(draft: Draft): void {
  switch (stepOf(draft)) {
    case null:
      goToStep(draft, 'interview');
      return addJob(draft, 'prepare');
    case 'plan':
      return afterPlanner(draft, plannerTasks(draft).at(-1));
    case 'approval':
      return awaitApproval(draft, '');
  }
}

export function prepared(draft: Draft, result: JobResults['prepare']): void {
  const { hasPlan, inherited } = result;
  notePrepared(draft, result);
  const { followUp } = buildOf(draft.run);
  if (followUp) Object.assign(followUp, inherited);
  if (draft.run.adopted?.planned && hasPlan) return readPlan(draft);
  startPlanner(draft, '');
}

export function startPlanner(draft: Draft, brief: string): void {
  const isFirst = !brief && plannerTasks(draft).length === 0;
  addTask(draft, {
    key: isFirst ? '@plan' : freeKey(draft.run, '@plan-', 2),
    mayAsk: isFirst,
    role: 'planner',
    title: brief ? buildSays.revisePlan : buildSays.writePlan,
    tier: 'deep',
    brief,
  });
  goToStep(draft, 'plan');
}

function afterPlanner(draft: Draft, task: Task | undefined): void {
  if (task?.status === 'completed') readPlan(draft);
  else planFailed(draft, task?.reason ?? '');
}

function readPlan(draft: Draft): void {
  goToStep(draft, 'sections');
  addJob(draft, 'read_plan');
}

export function planRead(draft: Draft, { plan, text }: JobResults['read_plan']): void {
  const { run } = draft;
  Object.assign(buildOf(run), { plan, planEdit: undefined });
  for (const asked of openDecisions(run))
    if (asked.kind === 'approve_plan') Object.assign(asked, questionOf(draft, text));
  draft.events.push({ type: 'planned', tasks: plan.sections.length, scenarios: plan.scenarios.length });
  if (run.settings.oversight === 'auto' || plannerTasks(draft).length === 0) return accept(draft);
  goToStep(draft, 'approval');
  awaitApproval(draft, text);
}

const questionOf = ({ run }: Draft, text: string) => ({
  question: buildSays.askPlan({ count: buildOf(run).plan?.sections.length ?? 0 }),
  evidence: [{ label: 'plan', text }],
});

function awaitApproval(draft: Draft, text: string): void {
  const answer = ask(draft, {
    key: `plan:${plannerTasks(draft).length}`,
    kind: 'approve_plan',
    ...questionOf(draft, text),
    options: [
      { key: 'approve', label: buildSays.carryOut },
      ...(heedsWords(draft.run.settings, 'planner') ? [{ key: 'revise', label: buildSays.revise }] : []),
      STOP,
    ],
    fallback: null,
  });
  if (answer?.option === 'approve') accept(draft);
  if (answer?.option === 'revise') startPlanner(draft, `The user read the plan and wants changes.\n\n${answer.note}`);
  if (answer?.option === 'stop') planFailed(draft, buildSays.stoppedAtPlan);
}

function accept(draft: Draft): void {
  endPhase(draft, 'completed');
  beginPhase(draft, 'implementation');
}

export function planFailed(draft: Draft, cause: Message): void {
  buildOf(draft.run).planEdit = undefined;
  recordError(draft, 'PHASE_SKIP', buildSays.noUsablePlan({ cause }));
  endPhase(draft, 'failed');
  skipToReport(draft, buildSays.noPlan);
}
