// The loop of a design run: the menu, the step that the user chooses, its measurement, and the menu again.

import { sentences } from '../../../messages/message.ts';
import { takeFacts } from '../../../rules/checks.ts';
import { cancel } from '../../../rules/control.ts';
import { ask } from '../../../rules/decisions.ts';
import { addJob, beginPhase, type Draft, endPhase, goToStep, recordError, stepOf } from '../../../rules/draft.ts';
import type { JobResults } from '../../../rules/jobs.ts';
import { taskOf } from '../../../rules/run.ts';
import { addTask } from '../../../rules/tasks.ts';
import { designSays } from '../messages/index.ts';
import type { Design } from '../schema.ts';
import { countOf, type DesignStep, designOf, MENU, STEPS, whyDisabled } from '../state.ts';
import { describeStanding } from '../wording.ts';

const REASONS = {
  no_dom: designSays.noDom,
  limit: designSays.atLimit,
};

function optionsOf(design: Design) {
  return MENU.map((option) => {
    const step = STEPS.find((one) => String(one) === option.key);
    const why = step && whyDisabled(design, step);
    return { ...option, ...(why && { disabled: REASONS[why] }) };
  });
}

export function implementation(draft: Draft): void {
  const design = designOf(draft.run);
  if (stepOf(draft) === 'task') {
    if (lastTask(draft)?.status === 'completed') return startJob(draft, 'measure');
  } else if (design.returningTo !== null) return startJob(draft, 'restore');
  if (draft.run.stopped) return finish(draft);
  showMenu(draft);
}

function lastTask({ run }: Draft) {
  const last = designOf(run).chosen.at(-1);
  return last && taskOf(run, last.task);
}

function startJob(draft: Draft, kind: 'measure' | 'restore' | 'fetch_baseline'): void {
  goToStep(draft, kind);
  addJob(draft, kind);
}

function showMenu(draft: Draft): void {
  const design = designOf(draft.run);
  const failed = stepOf(draft) === 'task' && lastTask(draft)?.reason;
  const shown = draft.run.decisions.filter(({ kind }) => kind === 'design_menu').length;
  const key = `menu:${stepOf(draft) === 'menu' ? shown : shown + 1}`;
  goToStep(draft, 'menu');
  const answer = ask(draft, {
    key,
    kind: 'design_menu',
    question: designSays.whatNext,
    evidence: [
      ...(failed ? [{ label: 'error', text: designSays.stepFailed({ cause: failed }) }] : []),
      { label: 'rates', text: describeStanding(design) },
    ],
    options: optionsOf(design),
    fallback: null,
  });
  if (!answer) return;
  const step = STEPS.find((one) => String(one) === answer.option);
  if (step === 1 && design.baseline.kind === 'figma') return startJob(draft, 'fetch_baseline');
  if (step) return startStep(draft, step);
  if (answer.option === 'S') return cancel(draft);
  design.isAccepted = true;
  finish(draft);
}

function startStep(draft: Draft, step: DesignStep): void {
  const { run } = draft;
  const design = designOf(run);
  const key = `step${step}-${countOf(design, step) + 1}`;
  const said = run.decisions.findLast(({ kind }) => kind === 'design_menu')?.answer?.note;
  design.chosen.push({ step, task: key });
  addTask(draft, {
    key,
    role: 'designer',
    title: MENU[step - 1]?.label ?? '',
    specialty: 'frontend-developer',
    // As a brief it outlasts a failed attempt, which a note does not.
    brief: said ?? '',
  });
  goToStep(draft, 'task');
}

export function baselineFetched(draft: Draft, { problem }: JobResults['fetch_baseline']): void {
  if (problem === null) designOf(draft.run).baseline.version += 1;
  else recordError(draft, 'RECOVERABLE', sentences(problem, designSays.staleBaseline));
  startStep(draft, 1);
}

export function measured(draft: Draft, { commit, rates, problem, scale }: JobResults['measure']): void {
  const design = designOf(draft.run);
  const [number, step] = [design.iterations.length, design.chosen.at(-1)?.step ?? null];
  design.iterations.push({
    number,
    step,
    commit,
    from: design.current,
    rates,
    problem,
    baseline: design.baseline.version,
    project: draft.run.project,
  });
  design.current = number;
  // An export's scale is worked out once, so that all iterations are measured alike.
  if (scale !== null) design.view.scale = scale;
  draft.events.push({ type: 'measured', iteration: number, step, rates, problem });
  goToStep(draft, 'measured');
}

export function restored(draft: Draft): void {
  const { run } = draft;
  const design = designOf(run);
  const earlier = design.iterations[design.returningTo ?? design.current];
  if (earlier) {
    Object.assign(design, { current: earlier.number, returningTo: null });
    takeFacts(run, earlier.project);

    draft.events.push({ type: 'restored', iteration: earlier.number });
  }
  goToStep(draft, 'measured');
}

function finish(draft: Draft): void {
  endPhase(draft, 'completed');
  beginPhase(draft, 'testing');
}
