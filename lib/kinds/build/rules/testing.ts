import { addJob, type Draft, goToStep, recordError, stepOf } from '../../../rules/draft.ts';
import { judgeByChecks, score, skipTests } from '../../../rules/phases/checks.ts';
import { rowOf } from '../../../rules/roles.ts';
import { taskOf } from '../../../rules/run.ts';
import type { Run } from '../../../rules/state/run.ts';
import type { Task } from '../../../rules/state/task.ts';
import type { ScenarioResult } from '../../../rules/state/tests.ts';
import { addTask } from '../../../rules/tasks.ts';
import { newScenarios } from '../coverage.ts';
import type { TestRun } from '../state.ts';
import { buildOf } from '../state.ts';
import { chooseRepair, conclude, healerKey, healUnlessLooping, lastRepair } from './repairs.ts';

const TESTER = '@tests';
const START_REPAIR = '@start';

export function testing(draft: Draft): void {
  const { run } = draft;
  const hasEarlierSpecs = Boolean(buildOf(run).followUp?.specs.length);
  switch (stepOf(draft)) {
    case null:
      if (hasNothingToServe(run))
        return judgeByChecks(draft, 'The project has nothing to serve and no tests of its own.');
      while (healerKey(run.tests.healerLoops + 1) in run.landedBefore) run.tests.healerLoops += 1;
      if (hasEarlierSpecs && newScenarios(buildOf(run)).length === 0) return runTests(draft);
      addTask(draft, { key: TESTER, role: 'tester', title: 'Write the browser tests' });
      return goToStep(draft, 'specs');
    case 'specs':
      // Whatever became of the new tests, the earlier ones show whether something broke.
      if (hasEarlierSpecs) return runTests(draft);
      return runTestsAfter(draft, taskOf(run, TESTER), (why) =>
        skipTests(draft, `The tester wrote no usable tests. ${why}`),
      );
    case 'start':
      return runTestsAfter(draft, taskOf(run, START_REPAIR), (why) =>
        skipTests(draft, `${run.tests.reason} The healer did not repair it. ${why}`),
      );
    case 'choose':
      return chooseRepair(draft);
    case 'loop':
      return healUnlessLooping(draft);
    case 'rewrite':
      return runTestsAfter(draft, lastRepair(run), () => goToStep(draft, 'choose'));
    case 'heal':
      return runTestsAfter(draft, taskOf(run, healerKey(run.tests.healerLoops)), () => conclude(draft));
  }
}

/** The plan outranks the parse: scenarios and a start command mean that there is something to serve. */
function hasNothingToServe(run: Run): boolean {
  const { parse, project } = run;
  const scenarios = buildOf(run).plan?.scenarios.length ?? 0;
  if (parse.projectType === 'cli' || parse.projectType === 'library') return !project.start || scenarios === 0;
  const parseKnewNothing = parse.industry === 'general' && !parse.techStack.frontend && !parse.techStack.backend;
  return parseKnewNothing && !project.start && scenarios === 0;
}

function runTestsAfter(draft: Draft, task: Task | undefined, otherwise: (reason: string) => void): void {
  if (task?.status === 'completed') runTests(draft);
  else otherwise(task?.reason ?? '');
}

function runTests(draft: Draft): void {
  goToStep(draft, 'run');
  addJob(draft, 'test');
}

/** What a repair has done that it was not for. */
function harmOf(repair: Task, before: ScenarioResult[], testRun: TestRun): string | null {
  if (testRun.outcome === 'no_start') return `After it the app did not start: ${testRun.output.split('\n')[0]}`;
  const changed = (from: string, isHarm: (to: string, id: string) => boolean) =>
    before
      .filter(
        ({ id, status }) =>
          status === from && isHarm(testRun.scenarios.find((now) => now.id === id)?.status ?? 'missing', id),
      )
      .map(({ id }) => id)
      .join(', ');
  const broken = changed('passed', (to) => to !== 'passed');
  if (broken) return `It broke ${broken}, which had passed.`;
  if (rowOf(repair).changes !== 'specs') return null;
  const removed = changed('failed', (to) => to === 'missing' || to === 'skipped');
  if (removed) return `It took away the failing test of ${removed}.`;
  const eased = changed('failed', (to, id) => to !== 'failed' && !repair.scenarios?.includes(id));
  return eased ? `It changed the failing test of ${eased}, which the architect had not ruled wrong.` : null;
}

export function tested(draft: Draft, testRun: TestRun): void {
  const { tests, project } = draft.run;
  const repair = lastRepair(draft.run);
  tests.rounds = (tests.rounds ?? 0) + 1;
  const harm = repair && tests.commit && harmOf(repair, tests.scenarios, testRun);
  if (harm) {
    repair.rolledBack = harm;
    recordError(draft, 'STEP_SKIP', `${repair.key} was rolled back. ${harm}`);
    goToStep(draft, 'roll_back');
    return addJob(draft, 'restore');
  }
  if (testRun.outcome === 'no_start') return repairStart(draft, testRun.output);
  const { scenarios, serverLog, commit, standIn, log } = testRun;
  if (scenarios.length === 0) return skipTests(draft, 'The plan has no QA scenarios.');
  Object.assign(tests, { scenarios, commit, standIn, log });
  Object.assign(buildOf(draft.run).healing, { serverLog, project });
  score(draft, scenarios.filter(({ status }) => status === 'passed').length, scenarios.length);
  goToStep(draft, 'choose');
}

/** The branch has the files of the last test run again, so that run's results stand. */
export function rolledBack(draft: Draft): void {
  draft.run.project = buildOf(draft.run).healing.project ?? draft.run.project;
  goToStep(draft, 'choose');
}

function repairStart(draft: Draft, output: string): void {
  const reason = `The app does not start: ${output.split('\n')[0]}`;
  if (draft.run.tasks.some((task) => task.key === START_REPAIR)) return skipTests(draft, reason);
  draft.run.tests.reason = reason;
  const brief = `### The app does not start\n${output}`;
  addTask(draft, { key: START_REPAIR, role: 'healer', title: 'Make the app start', brief });
  goToStep(draft, 'start');
}
