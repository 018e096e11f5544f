import { Fault } from '../../../core/messages/problem.ts';
import type { NoStart } from '../../../core/rules/jobs.ts';
import type { ScenarioResult } from '../../../core/rules/state/tests.ts';
import { type App, withApp, withStarterAt } from '../../../project/apps/with-app.ts';
import { requireChromium } from '../../../project/browser/chromium.ts';
import { namesRecord } from '../../../project/browser/pages/addresses.ts';
import { pagesByUser, pagesReached } from '../../../project/browser/pages/reached.ts';
import type { Request } from '../../../project/browser/pages/visit.ts';
import type { Visit } from '../../../project/browser/pages/visit-page.ts';
import { type Place, passingOnStandIn, runSpecs, type TestOutcome } from '../../../project/browser/specs/playwright.ts';
import type { Count } from '../../../project/browser/specs/reporter.ts';
import { judgeScenario } from '../../../project/browser/specs/scenarios.ts';
import { attached, setUpWorkbench } from '../../../project/browser/specs/workbench.ts';
import { readScenarios } from '../../../project/plans/plan-files.ts';
import { visitIn } from '../../../shared/jobs/browsing.ts';
import { appContext, namedChromium, withScratch } from '../../../shared/jobs/context.ts';
import { tipOf } from '../../../system/git/git.ts';
import { againIfSlept } from '../../../system/machine/awake.ts';
import { briefOf } from '../coverage.ts';
import { buildSays } from '../messages/index.ts';
import type { BuildContext, TestRun } from '../state.ts';
import { handOver } from './hand-over.ts';
import { keepPages, visitSeeded } from './pages.ts';
import { afterRestart, showsData, sightingsIn } from './restart.ts';

/** The healer's prompt has this much of each server's output. The artifact has more. */
const LOG_QUOTED = 4000;
const TEXT = 'text/plain; charset=utf-8';

type Ran = Extract<TestRun, { outcome: 'ran' }>;

/**
 * Starts the app from the branch's tip, and runs the specs against it and against an empty stand-in. If none fails, the
 * pages that they reached are visited with their data, after a restart, and in an app that is started afresh. Then the
 * README is followed.
 */
export async function testApp(context: BuildContext): Promise<TestRun> {
  const { run, pool } = context;
  const chromium = await requireChromium(namedChromium(context));
  const tip = await tipOf(pool.repo, run.branch);
  const { keepsData, hasAccounts, hasPages } = briefOf(run);
  const noStart = (why: NoStart): TestRun => ({ outcome: 'no_start', ...why });
  async function visit(app: App, pages: Request['pages']) {
    context.announce({ what: 'pages' });
    return pages.length > 0 ? visitIn(context, chromium, app, pages) : [];
  }

  async function withData(app: App) {
    const { ran, tests } = await withScratch(context, (workbench) =>
      runScenarios(context, tip, app, workbench, chromium),
    );
    if (ran.scenarios.some(({ status }) => status === 'failed')) return ran;
    const { fullest: reached, barest } = hasAccounts
      ? await pagesByUser(tests, app.url, (pages) => visit(app, pages))
      : { fullest: pagesReached(tests, app.url), barest: [] };
    const visits = await visit(app, reached);
    const barer = await visit(app, barest);
    return {
      ran,
      reached,
      visits,
      barer,
      sightings: keepsData ? await sightingsIn(app.outsideUrl, tests, reached, visits) : [],
    };
  }

  async function runAll(): Promise<TestRun> {
    const used = await withStarterAt(appContext(context), tip, async (start) => {
      const first = await start<TestRun | Awaited<ReturnType<typeof withData>>>(withData, noStart);
      if ('outcome' in first) return first;
      return {
        ...first,
        restart: first.sightings.length > 0 ? await afterRestart(start, first.sightings, visit) : null,
      };
    });
    if ('outcome' in used) return used;
    const fresh = used.reached.flatMap(({ path }) => (namesRecord(path) ? [] : { path }));
    const empty =
      fresh.length > 0
        ? await withApp<TestRun | Visit[]>(appContext(context), tip, (app) => visit(app, fresh), noStart)
        : [];
    if ('outcome' in empty) return empty;
    const isTelling = used.restart && (used.restart.outcome === 'lost' || showsData(used.sightings, empty));
    const seeded = await visitSeeded(
      context,
      chromium,
      tip,
      fresh.map(({ path }) => path),
    );
    const pages = await keepPages(context, [...used.visits, ...seeded], [...used.barer, ...empty]);
    return {
      ...used.ran,
      pages,
      restart: keepsData ? (isTelling && used.restart) || { outcome: 'unseen' } : undefined,
      handover: await handOver(context, tip, pages.some(({ path, desktop }) => desktop && path === '/') || hasPages),
    };
  }
  // Even a pass is in doubt after a sleep: a test that the stand-in would pass may have timed out there.
  return againIfSlept(runAll, () => true);
}

async function runScenarios(
  context: BuildContext,
  commit: string,
  app: App,
  workbench: string,
  chromium: string,
): Promise<{ ran: Ran; tests: TestOutcome[] }> {
  const { artifacts, run, pool, signal } = context;
  const { testRunMs, testMs } = run.settings.limits;
  const specs = await setUpWorkbench(pool, commit, workbench);
  function begin(what: 'specs' | 'stand_in'): Place {
    context.announce({ what });
    const onCount = (count: Count) => context.announce({ what, ...count });
    return { cwd: app.cwd, workbench, signal, timeoutMs: testRunMs, onCount };
  }
  const { tests, errors } = await runSpecs(begin('specs'), app, { chromium, testMs });
  const thrown = tests.flatMap(({ tries }) => tries.flatMap((one) => one.errors));
  const noBrowser = thrown.find((error) => error.includes('browserType.launch'));
  if (noBrowser) throw new Fault(buildSays.chromiumFailed({ chromium, error: noBrowser.split('\n')[0] ?? '' }));

  // What the stand-in says depends on the specs alone, and matters only once a test passes.
  let standIn = run.tests.standIn?.specs === specs ? run.tests.standIn : undefined;
  if (tests.some(({ tries }) => tries.at(-1)?.status === 'passed'))
    standIn ??= { specs, passed: await passingOnStandIn(begin('stand_in'), { chromium, testMs }) };

  const testRun = run.tests.runs ?? 0;
  const scenarios: ScenarioResult[] = [];
  for (const scenario of await readScenarios(pool, commit)) {
    const { result, files } = judgeScenario(scenario, tests, standIn?.passed ?? []);
    if (result.status === 'skipped' || result.status === 'missing') result.error ??= errors[0] ?? null;
    scenarios.push({ ...result, ...(await keep(context, workbench, `${result.id}-${testRun}`, files)) });
  }
  const log = `server-${testRun}.log`;
  await artifacts.save(log, TEXT, Buffer.from(app.output()));
  const serverLog = app.output(LOG_QUOTED);
  return { ran: { outcome: 'ran', commit, scenarios, standIn, log, serverLog }, tests };
}

/** Saves a scenario's attachments as artifacts, and returns their names. */
async function keep(
  { artifacts }: BuildContext,
  workbench: string,
  stem: string,
  files: Record<'screenshot' | 'trace' | 'snapshot', string | undefined>,
) {
  async function save(path: string | undefined, name: string, mediaType: string, pick = (bytes: Buffer) => bytes) {
    const file = await attached(workbench, path);
    const bytes = file && pick(file);
    if (!bytes || bytes.length === 0) return undefined;
    await artifacts.save(name, mediaType, bytes);
    return name;
  }
  const treeIn = (notes: Buffer) => Buffer.from(/^```yaml\n([\s\S]*?)^```/m.exec(notes.toString())?.[1] ?? '');
  return {
    screenshot: (await save(files.screenshot, `${stem}.png`, 'image/png')) ?? null,
    trace: await save(files.trace, `${stem}-trace.zip`, 'application/zip'),
    snapshot: await save(files.snapshot, `${stem}-page.txt`, TEXT, treeIn),
  };
}
