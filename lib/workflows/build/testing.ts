import { ask, STOP } from '../../rules/decisions.ts';
import { addJob, beginPhase, type Draft, endPhase, goToStep, recordError, stepOf } from '../../rules/draft.ts';
import type { TestRun } from '../../rules/jobs.ts';
import { signatureOf } from '../../rules/recovery/signature.ts';
import { type Run, taskOf } from '../../rules/run.ts';
import { addTask } from '../../rules/tasks.ts';
import { judgeByChecks, score, skipTests } from '../checks.ts';

const TESTER = '@tests';
const START_REPAIR = '@start';
const healerKey = (loop: number) => `@heal-${loop}`;

export function testing(draft: Draft): void {
  const { run } = draft;
  switch (stepOf(draft)) {
    case null:
      if (hasNothingToServe(run))
        return judgeByChecks(draft, 'The project has nothing to serve and no checks of its own.');
      while (healerKey(run.tests.healerLoops + 1) in run.landedBefore) run.tests.healerLoops += 1;
      addTask(draft, { key: TESTER, role: 'tester', title: 'Write the browser tests' });
      return goToStep(draft, 'specs');
    case 'specs':
      return runTestsAfter(draft, TESTER, (why) => skipTests(draft, `The tester wrote no usable tests. ${why}`));
    case 'start':
      return runTestsAfter(draft, START_REPAIR, (why) =>
        skipTests(draft, `${run.tests.reason} The healer did not repair it. ${why}`),
      );
    case 'loop':
      return healUnlessLooping(draft);
    case 'heal':
      return runTestsAfter(draft, healerKey(run.tests.healerLoops), () => conclude(draft));
  }
}

/** The plan outranks the parse: scenarios and a start command mean that there is something to serve. */
function hasNothingToServe({ parse, project, plan }: Run): boolean {
  const scenarios = plan?.scenarios.length ?? 0;
  if (parse.projectType === 'cli' || parse.projectType === 'library') return !project.start || scenarios === 0;
  const parseKnewNothing = parse.industry === 'general' && !parse.techStack.frontend && !parse.techStack.backend;
  return parseKnewNothing && !project.start && scenarios === 0;
}

function runTestsAfter(draft: Draft, key: string, otherwise: (reason: string) => void): void {
  const task = taskOf(draft.run, key);
  if (task.status !== 'completed') return otherwise(task.reason ?? '');
  goToStep(draft, 'run');
  addJob(draft, 'test');
}

export function tested(draft: Draft, testRun: TestRun): void {
  if (testRun.outcome === 'no_start') return repairStart(draft, testRun.output);
  const { tests, settings } = draft.run;
  const { scenarios, serverLog } = testRun;
  if (scenarios.length === 0) return skipTests(draft, 'The plan has no QA scenarios.');
  tests.scenarios = scenarios;
  score(draft, scenarios.filter(({ status }) => status === 'passed').length, scenarios.length);

  // A missing or skipped test is not a pass, but no change to the app can make it one.
  const failed = scenarios.filter(({ status }) => status === 'failed');
  if (failed.length === 0 || tests.healerLoops >= settings.limits.healerLoops) return conclude(draft);
  const failures = failed.map(({ id, title, tests, error }) => `### ${id} ${title}\n${tests.join(', ')}\n\n${error}`);
  const brief = [...failures, `### The server's output\n${serverLog || '(none)'}`].join('\n\n');
  draft.run.healing = {
    brief,
    signatures: [
      ...draft.run.healing.signatures,
      signatureOf({ kind: 'test', summary: '', detail: failures.join('\n') }),
    ],
  };
  goToStep(draft, 'loop');
}

/** Recovery G for the healer's loop. It asks once for each failure that keeps coming back. */
function healUnlessLooping(draft: Draft): void {
  const { tests, healing, settings } = draft.run;
  const failed = tests.scenarios
    .filter(({ status }) => status === 'failed')
    .map(({ id }) => id)
    .join(', ');
  const times = healing.signatures.filter((signature) => signature === healing.signatures.at(-1)).length;
  const answer =
    times !== settings.limits.sameFailures
      ? { option: 'resume', note: '' }
      : ask(draft, {
          key: `healer:${tests.healerLoops}`,
          kind: 'test_loop',
          question: `${failed} failed ${times} times for the same reason. Go on repairing?`,
          evidence: [{ label: 'error', text: healing.brief }],
          options: [{ key: 'resume', label: 'Resume, with the note' }, STOP],
          fallback: {
            option: 'resume',
            reason: 'The repairs are limited in number, and go to a deeper model from here.',
            undo: 'Each repair is a commit of its own: revert it with git.',
          },
        });
  if (!answer) return;
  if (answer.option === 'stop') return conclude(draft);
  const looping = times >= settings.limits.sameFailures;
  addTask(draft, {
    key: healerKey(++tests.healerLoops),
    role: 'healer',
    title: `Repair ${failed}`,
    brief: healing.brief,
    note: answer.note && `The user says:\n\n${answer.note}`,
    ...(looping && { tier: 'deep', cue: 'stuck' }),
  });
  goToStep(draft, 'heal');
}

function repairStart(draft: Draft, output: string): void {
  const reason = `The app does not start: ${output.split('\n')[0]}`;
  if (draft.run.tasks.some((task) => task.key === START_REPAIR)) return skipTests(draft, reason);
  draft.run.tests.reason = reason;
  const brief = `### The app does not start\n${output}`;
  addTask(draft, { key: START_REPAIR, role: 'healer', title: 'Make the app start', brief });
  goToStep(draft, 'start');
}

function conclude(draft: Draft): void {
  for (const { id, title, status } of draft.run.tests.scenarios) {
    if (status !== 'passed') recordError(draft, 'STEP_SKIP', `${id} ${title}: ${status}.`);
  }
  endPhase(draft, 'completed');
  beginPhase(draft, 'report');
}
