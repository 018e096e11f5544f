import { readFile } from 'node:fs/promises';
import { requireChromium } from '../../lib/browser/chromium.ts';
import { runSpecs } from '../../lib/browser/playwright.ts';
import { judgeScenario } from '../../lib/browser/scenarios.ts';
import type { TestRun } from '../../lib/rules/jobs.ts';
import type { Scenario, ScenarioResult } from '../../lib/rules/run.ts';
import { saveArtifact } from '../../lib/store/artifacts.ts';
import { startApp } from '../../lib/workspace/app-server.ts';
import { runCheck, setUp } from '../../lib/workspace/checks.ts';
import { tipOf } from '../../lib/workspace/git.ts';
import { readScenarios } from '../../lib/workspace/plan-files.ts';
import { withWorktree } from '../../lib/workspace/worktrees.ts';
import { checkContext, type JobContext, withScratch } from '../job-context.ts';

const SERVER_LOG_KEPT = 4000;
/** The app outlives the test run's limit, so that a time-out is never taken for a crash. */
const APP_MARGIN_MS = 60_000;

/** Starts the app from the branch's tip, as a fresh clone would, and runs the specs against it. */
export async function test(context: JobContext): Promise<TestRun> {
  const { run, pool, signal, emit } = context;
  const { appStartMs, testRunMs } = run.settings.limits;
  const chromium = await requireChromium(run.settings.chromium);
  const tip = await tipOf(run.dir, run.branch);
  const scenarios = await readScenarios(pool, tip);

  return withWorktree(pool, 'clean', tip, async (worktree): Promise<TestRun> => {
    const cwd = worktree.path;
    const { stack, installed } = await setUp(worktree, checkContext(context));
    const built =
      stack?.build &&
      installed?.ok !== false &&
      (await runCheck(cwd, { name: 'build', command: stack.build }, checkContext(context)));
    for (const step of [installed, built]) {
      if (step && !step.ok) return { outcome: 'no_start', output: `"${step.command}" failed.\n${step.output}` };
    }
    if (!stack?.start)
      return { outcome: 'no_start', output: 'The project has no "start" script in a package.json at its root.' };

    const started = await startApp(stack.start, {
      cwd,
      signal,
      waitMs: appStartMs,
      lifetimeMs: testRunMs + APP_MARGIN_MS,
    });
    if (!started.app) return { outcome: 'no_start', output: started.output };
    try {
      emit({ type: 'server', command: stack.start, port: started.port });
      const results = await runScenarios(context, scenarios, cwd, { url: started.url, chromium });
      return { outcome: 'ran', scenarios: results, serverLog: started.app.output().slice(-SERVER_LOG_KEPT) };
    } finally {
      await started.app.stop();
    }
  });
}

function runScenarios(context: JobContext, scenarios: Scenario[], cwd: string, app: { url: string; chromium: string }) {
  const { engine, run, signal } = context;
  const { testRunMs, testMs } = run.settings.limits;
  return withScratch(context, async (scratch): Promise<ScenarioResult[]> => {
    const { tests, errors } = await runSpecs({ cwd, scratch, signal, timeoutMs: testRunMs }, { ...app, testMs });
    const noBrowser = tests.find(({ error }) => error?.includes('browserType.launch'));
    if (noBrowser) throw new Error(`Chromium (${app.chromium}) did not start. ${noBrowser.error?.split('\n')[0]}`);
    const results = scenarios.map((scenario) => judgeScenario(scenario, tests));
    for (const result of results) {
      if (result.status !== 'passed') result.error ??= errors[0] ?? null;
      if (!result.screenshot) continue;
      const name = `${result.id}-${run.tests.healerLoops}.png`;
      await saveArtifact(engine.db, run.id, name, 'image/png', await readFile(result.screenshot));
      result.screenshot = name;
    }
    return results;
  });
}
