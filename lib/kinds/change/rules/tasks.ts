// A change is one task, unless somebody calls for a plan.

import { awaitsBase } from '../../../core/rules/checks.ts';
import { stopEarly } from '../../../core/rules/control.ts';
import { ask, STOP } from '../../../core/rules/decisions.ts';
import { addJob, beginPhase, endPhase, goToStep, recordError } from '../../../core/rules/draft.ts';
import { layersOf } from '../../../core/rules/graph.ts';
import { hasLanded, isAnswered } from '../../../core/rules/outcome.ts';
import { mayBegin } from '../../../core/rules/phases/readiness.ts';
import { skipToReport } from '../../../core/rules/phases/report.ts';
import { hasAttemptsLeft } from '../../../core/rules/recovery/defaults.ts';
import { findTask, plannedTasks } from '../../../core/rules/run.ts';
import { addTask, moveTask, reopenTask } from '../../../core/rules/tasks.ts';
import { specAs } from '../../../core/rules/variants.ts';
import { changeSays } from '../messages/index.ts';
import { type ChangeDraft, PLANNER, planOf, WHOLE } from '../state.ts';

const NO_PLAN = 'No plan could be made, so do all of it yourself, a step at a time.';

export function planning(draft: ChangeDraft): void {
  const { run } = draft;
  const step = draft.run.step;
  if (run.stopped) return endWithout(draft);
  if (awaitsBase(run)) return;
  if (step === 'plan') return afterPlanner(draft);
  if (step === null) {
    goToStep(draft, 'checks');
    return addJob(draft, 'prepare');
  }
  if (!mayBegin(draft)) return;
  if (run.own.wantsPlan) return callPlanner(draft);
  beginTasks(draft);
  addAskedFor(draft, 'or_ask_for_plan');
}

function endWithout(draft: ChangeDraft): void {
  endPhase(draft, 'failed');
  skipToReport(draft, draft.run.stopped ?? changeSays.nothingChanged);
}

function beginTasks(draft: ChangeDraft): void {
  endPhase(draft, 'completed');
  beginPhase(draft, 'implementation');
  goToStep(draft, 'tasks');
}

function addAskedFor(draft: ChangeDraft, mayAnswer: 'plainly' | 'or_ask_for_plan'): void {
  const { parts, prepared, title } = draft.run.own;
  const whole = { key: WHOLE, role: 'implementer', title, instructions: title } as const;
  if (prepared) {
    const attempt = { hasWork: true, isChanged: true, diff: prepared.diff };
    const { replaces, before } = prepared;
    const task = addTask(draft, { ...whole, attempt, evidence: { replaces, before }, startedAt: draft.now });
    return hasLanded(task) ? undefined : moveTask(draft, task, 'in_progress', 'check');
  }
  if (!parts) return void addTask(draft, { ...whole, spec: { type: 'code', mayAnswer } });
  for (const { joins, comments, ...part } of parts) {
    const lessons = comments?.map((text) => ({
      text: `A reviewer asked: ${text}`,
      source: 'comment' as const,
      paths: [],
    }));

    const task = { ...part, lessons, role: 'implementer' } as const;
    if (joins)
      addTask(draft, {
        ...task,
        spec: { type: 'merge', commit: joins },
        attempt: { hasWork: true, message: part.title },
      });
    else addTask(draft, { ...task, spec: { type: 'code', mayAnswer: 'plainly' } });
  }
}

function callPlanner(draft: ChangeDraft, instructions = ''): void {
  const spec = { type: 'document', mayAnswer: 'plainly' } as const;
  addTask(draft, { key: PLANNER, spec, title: changeSays.makePlan, instructions, role: 'planner', tier: 'deep' });
  goToStep(draft, 'plan');
}

function afterPlanner(draft: ChangeDraft): void {
  const { run } = draft;
  const [planner, whole, plan] = [findTask(run, PLANNER), findTask(run, WHOLE), planOf(run)];
  if (planner && isAnswered(planner)) return endWithout(draft);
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
    whole.spec = { ...specAs(whole, 'code'), type: 'code', mayAnswer: 'plainly' };
    Object.assign(whole, { account: undefined, notes: { ...whole.notes, next: NO_PLAN } });
    // Nothing is new to it, so its attempts so far still count.
    const { attemptsBefore } = whole.counters;
    reopenTask(draft, whole);
    whole.counters.attemptsBefore = attemptsBefore;
  } else addAskedFor(draft, 'plainly');
}

const askAboutPlan = (draft: ChangeDraft, text: string) =>
  ask(draft, {
    key: 'plan',
    kind: 'confirm_change_plan',
    question: changeSays.askPlan,
    evidence: [{ label: 'plan', text }],
    options: [{ key: 'approve', label: changeSays.carryOut }, STOP],
    fallback: null,
  })?.option;

export function implementation(draft: ChangeDraft): void {
  const { run } = draft;
  if (awaitsBase(run)) return;
  const whole = findTask(run, WHOLE);
  if (whole && isAnswered(whole) && whole.account?.plan && !findTask(run, PLANNER) && !run.stopped) {
    delete run.phases.implementation;
    beginPhase(draft, 'planning');
    return callPlanner(draft, whole.account.plan);
  }
  // A reviewer's question wants an answer, and no more.
  if (run.own.cause === 'comments') for (const task of run.tasks) task.superseded ||= isAnswered(task);
  const tasks = plannedTasks(run);
  if (tasks.length > 0 && !tasks.some(hasLanded)) return endWithout(draft);
  endPhase(draft, 'completed');
  beginPhase(draft, 'testing');
}
