import { readFile } from 'node:fs/promises';
import { requireChromium } from '../../lib/browser/chromium.ts';
import { runSpecs } from '../../lib/browser/playwright.ts';
import { judgeScenario } from '../../lib/browser/scenarios.ts';
import type { TestRun } from '../../lib/rules/jobs.ts';
import type { Scenario, ScenarioResult } from '../../lib/rules/run.ts';
import { saveArtifact } from '../../lib/store/artifacts.ts';
import { tipOf } from '../../lib/workspace/git.ts';
import { readScenarios } from '../../lib/workspace/plan-files.ts';
import { type JobContext, withScratch } from '../job-context.ts';
import { withApp } from './with-app.ts';

const SERVER_LOG_KEPT = 4000;

/** Starts the app from the branch's tip, and runs the specs against it. */
export async function test(context: JobContext): Promise<TestRun> {
  const { run, pool } = context;
  const chromium = await requireChromium(run.settings.chromium);
  const tip = await tipOf(pool.repo, run.branch);
  const scenarios = await readScenarios(pool, tip);
  return withApp<TestRun>(
    context,
    tip,
    async ({ url, cwd, output }) => ({
      outcome: 'ran',
      scenarios: await runScenarios(context, scenarios, cwd, { url, chromium }),
      serverLog: output().slice(-SERVER_LOG_KEPT),
    }),
    (output) => ({ outcome: 'no_start', output }),
  );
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
