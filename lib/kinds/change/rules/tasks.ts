// A change is one task, unless somebody calls for a plan.

import { stopEarly } from '../../../rules/control.ts';
import { ask, STOP } from '../../../rules/decisions.ts';
import { addJob, beginPhase, type Draft, endPhase, goToStep, recordError, stepOf } from '../../../rules/draft.ts';
import { layersOf } from '../../../rules/graph.ts';
import { isReady } from '../../../rules/phases/readiness.ts';
import { skipToReport } from '../../../rules/phases/report.ts';
import { hasAttemptsLeft } from '../../../rules/recovery/defaults.ts';
import { plannedTasks } from '../../../rules/run.ts';
import type { Run } from '../../../rules/state/run.ts';
import { addTask, moveTask, reopenTask } from '../../../rules/tasks.ts';
import { changeSays } from '../messages/index.ts';
import { changeOf, PLANNER, planOf, WHOLE } from '../state.ts';

const NO_PLAN = 'No plan could be made, so do all of it yourself, a step at a time.';

const find = ({ tasks }: Run, key: string) => tasks.find((task) => task.key === key);

export function planning(draft: Draft): void {
  const { run } = draft;
  const step = stepOf(draft);
  if (run.stopped) return endWithout(draft);
  if (step === 'plan') return afterPlanner(draft);
  if (step === null) {
    goToStep(draft, 'checks');
    return addJob(draft, 'prepare');
  }
  if (!isReady(draft)) return;
  if (changeOf(run).wantsPlan) return callPlanner(draft);
  beginTasks(draft);
  addAskedFor(draft, 'or_ask_for_plan');
}

function endWithout(draft: Draft): void {
  endPhase(draft, 'failed');
  skipToReport(draft, draft.run.stopped ?? changeSays.nothingChanged);
}

function beginTasks(draft: Draft): void {
  endPhase(draft, 'completed');
  beginPhase(draft, 'implementation');
  goToStep(draft, 'tasks');
}

function addAskedFor(draft: Draft, mayAnswer: 'plainly' | 'or_ask_for_plan'): void {
  const { parts, prepared, title } = changeOf(draft.run);
  const whole = { key: WHOLE, role: 'implementer', title, brief: title } as const;
  if (prepared) {
    const attempt = { hasWork: true, isChanged: true, diff: prepared.diff };
    const task = addTask(draft, { ...whole, attempt, startedAt: draft.now });
    return task.commit ? undefined : moveTask(draft, task, 'in_progress', 'check');
  }
  if (!parts) return void addTask(draft, { ...whole, mayAnswer });
  for (const { joins, comments, ...part } of parts) {
    const lessons = comments?.map((text) => ({
      text: `A reviewer asked: ${text}`,
      source: 'comment' as const,
      paths: [],
    }));
    // Its work is there already, and gets an agent only for a conflict or a failure.
    const joining = { joins, stage: 'land', attempt: { hasWork: true, message: part.title } } as const;
    addTask(draft, { ...part, lessons, role: 'implementer', ...(joins ? joining : { mayAnswer: 'plainly' }) });
  }
}

function callPlanner(draft: Draft, brief = ''): void {
  const task = { key: PLANNER, title: changeSays.makePlan, brief, isAdvice: true };
  addTask(draft, { ...task, role: 'planner', tier: 'deep', mayAnswer: 'plainly' });
  goToStep(draft, 'plan');
}

function afterPlanner(draft: Draft): void {
  const { run } = draft;
  const [planner, whole, plan] = [find(run, PLANNER), find(run, WHOLE), planOf(run)];
  if (planner?.isAnswered) return endWithout(draft);
  const choice = plan && (run.settings.oversight === 'auto' ? 'approve' : askAboutPlan(draft, plan.text));
  if (choice === undefined) return;
  if (choice === 'stop') return stopEarly(draft);
  if (!plan) recordError(draft, 'STEP_SKIP', changeSays.noPlan({ reason: planner?.reason ?? '' }));
  if (!plan && whole && !hasAttemptsLeft(run, whole)) return endWithout(draft);
  beginTasks(draft);
  if (plan) {
    const layers = layersOf(plan.sections);
    if (whole) whole.superseded = true;
    for (const { text, ...section } of plan.sections)
      addTask(draft, { ...section, role: 'implementer', layer: layers.get(section.key) ?? 1 });
  } else if (whole) {
    Object.assign(whole, { mayAnswer: 'plainly', account: undefined, notes: { ...whole.notes, next: NO_PLAN } });
    // Nothing is new to it, so its attempts so far still count.
    const { attemptsBefore } = whole.counters;
    reopenTask(draft, whole);
    whole.counters.attemptsBefore = attemptsBefore;
  } else addAskedFor(draft, 'plainly');
}

const askAboutPlan = (draft: Draft, text: string) =>
  ask(draft, {
    key: 'plan',
    kind: 'confirm_change_plan',
    question: changeSays.askPlan,
    evidence: [{ label: 'plan', text }],
    options: [{ key: 'approve', label: changeSays.carryOut }, STOP],
    fallback: null,
  })?.option;

export function implementation(draft: Draft): void {
  const { run } = draft;
  const whole = find(run, WHOLE);
  if (whole?.isAnswered && whole.account?.plan && !find(run, PLANNER) && !run.stopped) {
    run.phases.implementation = { status: 'pending', step: null, completedAt: null };
    beginPhase(draft, 'planning');
    return callPlanner(draft, whole.account.plan);
  }
  // A reviewer's question wants an answer, and no more.
  if (changeOf(run).cause === 'comments') for (const task of run.tasks) task.superseded ||= Boolean(task.isAnswered);
  const tasks = plannedTasks(run);
  if (tasks.length > 0 && !tasks.some(({ commit }) => commit)) return endWithout(draft);
  endPhase(draft, 'completed');
  beginPhase(draft, 'testing');
}
