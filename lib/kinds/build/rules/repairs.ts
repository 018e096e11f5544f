// What follows a test run: tests that prove nothing go back to the tester, and failures to the architect and the healer.

import { english, say } from '../../../core/messages/index.ts';
import { ask, STOP } from '../../../core/rules/decisions.ts';
import { beginPhase, endPhase, goToStep, recordError } from '../../../core/rules/draft.ts';
import { freeKey } from '../../../core/rules/keys.ts';
import { hasLanded } from '../../../core/rules/outcome.ts';
import { signatureOf } from '../../../core/rules/recovery/signature.ts';
import { aboutScenario, whyNotPassed } from '../../../core/rules/result.ts';
import { PURPOSES, rowOf } from '../../../core/rules/roles.ts';
import { hasJudge } from '../../../core/rules/run.ts';
import type { ScenarioResult } from '../../../core/rules/state/tests.ts';
import { addTask } from '../../../core/rules/tasks.ts';
import { ISOLATION, uncoveredFeatures } from '../coverage.ts';
import { buildSays } from '../messages/index.ts';
import type { BuildDraft, BuildRun } from '../state.ts';
import { improvePages } from './pages.ts';
import { rollbackNotes } from './rollbacks.ts';

export const healerKey = (loop: number) => `@heal-${loop}`;

export const lastRepair = ({ tasks }: BuildRun) => tasks.findLast(({ spec }) => spec.type === 'repair');

const failedIn = ({ tests }: BuildRun) => tests.scenarios.filter(({ status }) => status === 'failed');
const idsOf = (scenarios: ScenarioResult[]) => scenarios.map(({ id }) => id);
const headingOf = ({ id, title, tests }: ScenarioResult) => `### ${id} ${title}\n${tests.join(', ')}`;

export function chooseRepair(draft: BuildDraft): void {
  const { run } = draft;
  const [{ tests, settings }, { healing }] = [run, run.own];
  if (sendBackWeakTests(draft)) return;
  const failed = failedIn(run);
  if (failed.length === 0 && improvePages(draft)) return;
  if (failed.length === 0 || tests.healerLoops >= settings.limits.healerLoops) return conclude(draft);
  const failures = failed.map((one) => [headingOf(one), one.error, ...(one.faults ?? [])].join('\n\n'));
  const undone = rollbackNotes(run.tasks);
  healing.instructions = [...failures, ...undone, `### The server's output\n${healing.serverLog || '(none)'}`].join(
    '\n\n',
  );
  healing.signatures.push(signatureOf({ kind: 'test', summary: '', detail: failures.join('\n') }));
  goToStep(draft, 'loop');
}

/** No change to the app can mend these. The tester gets a retry for the first specs, and one for each correction. */
function sendBackWeakTests(draft: BuildDraft): boolean {
  const { tests, tasks, settings } = draft.run;
  const weak = tests.scenarios.filter(
    ({ status, weakness }) => (status === 'skipped' || weakness) && status !== 'failed',
  );
  const ofSpecs = tasks.filter((task) => rowOf(task).changes === 'specs');
  const rewrites = ofSpecs.filter(({ spec, testGuard: { ruling } }) => spec.type === 'repair' && !ruling).length;
  const corrections = ofSpecs.filter((task) => task.testGuard.ruling && hasLanded(task)).length;
  // The rest of a serial group is skipped after a failure, which is the healer's to mend first.
  const mustRewrite = weak.some(({ weakness }) => weakness) || (weak.length > 0 && failedIn(draft.run).length === 0);
  if (!mustRewrite || rewrites >= settings.limits.retries + corrections) return false;
  addTask(draft, {
    key: freeKey(draft.run, '@tests-', 2),
    role: 'tester',
    title: buildSays.strengthenTest({ scenarios: idsOf(weak).join(', ') }),
    spec: { type: 'repair', scenarios: idsOf(weak) },
    instructions: weak.map((one) => `${headingOf(one)}\n\n${english(one.weakness ?? whyNotPassed(one))}`).join('\n\n'),
  });
  goToStep(draft, 'rewrite');
  return true;
}

/** Recovery G for the healer's loop. It asks once for each failure that keeps coming back. */
export function healUnlessLooping(draft: BuildDraft): void {
  const [{ tests, settings }, { healing }] = [draft.run, draft.run.own];
  const scenarios = idsOf(failedIn(draft.run));
  const times = healing.signatures.filter((signature) => signature === healing.signatures.at(-1)).length;
  const answer =
    times !== settings.limits.sameFailures
      ? { option: 'resume', note: '' }
      : ask(draft, {
          key: `healer:${tests.healerLoops}`,
          kind: 'test_loop',
          question: buildSays.askTestLoop({ scenarios: scenarios.join(', '), times }),
          evidence: [{ label: 'error', text: healing.instructions }],
          options: [{ key: 'resume', label: say.task.resume }, STOP],
          fallback: {
            option: 'resume',
            reason: buildSays.whyRepair,
            undo: buildSays.undoRepair,
          },
        });
  if (!answer) return;
  if (answer.option === 'stop') return conclude(draft);
  const [role, isStuck] = ['healer', times >= settings.limits.sameFailures] as const;
  // Recovery B: the architect first says whether it is the app that needs repair.
  const purpose = hasJudge(draft.run, { role }, 'judge_test') ? 'judge_test' : 'work';
  addTask(draft, {
    key: healerKey(++tests.healerLoops),
    role,
    title: buildSays.repair({ scenarios: scenarios.join(', ') }),
    spec: { type: 'repair', scenarios },
    instructions: healing.instructions,
    notes: { all: answer.note ? [answer.note] : [], next: answer.note && `The user says:\n\n${answer.note}` },
    tier: isStuck ? 'deep' : 'standard',
    stage: PURPOSES[purpose].stage,
    turn: { purpose, cue: isStuck ? 'stuck' : 'new' },
  });
  goToStep(draft, 'heal');
}

export function conclude(draft: BuildDraft): void {
  const { run } = draft;
  for (const scenario of run.tests.scenarios.filter(({ status }) => status !== 'passed'))
    recordError(draft, 'STEP_SKIP', aboutScenario(scenario));
  const { plan } = run.own;
  const uncovered = plan ? uncoveredFeatures(run, { ...plan, scenarios: run.tests.scenarios }) : [];
  const features = uncovered.filter((feature) => feature !== ISOLATION).join(', ');
  if (features) run.caveats.push(buildSays.uncovered({ features }));
  if (uncovered.includes(ISOLATION)) run.caveats.push(buildSays.isolationUntested);
  endPhase(draft, 'completed');
  beginPhase(draft, 'report');
}
