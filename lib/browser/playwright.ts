import { mkdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { PlaywrightTestConfig } from '@playwright/test';
import type { JSONReport, JSONReportSuite } from '@playwright/test/reporter';
import { SPECS } from '../documents/paths.ts';
import { orMissing } from '../problem.ts';
import { runProcess } from '../workspace/process.ts';
import { CHROMIUM_ARGS, PLAYWRIGHT_CLI, PLAYWRIGHT_FOLDER } from './chromium.ts';

export interface TestOutcome {
  /** The titles of its groups, then its own. */
  titles: string[];
  location: string;
  status: 'passed' | 'failed' | 'skipped';
  durationMs: number;
  error: string | null;
  screenshot: string | null;
}

export interface SpecRun {
  tests: TestOutcome[];
  /** What went wrong outside any test, such as a spec that does not load. */
  errors: string[];
}

interface Place {
  cwd: string;
  /** A folder outside the project, for the configuration and the results. */
  scratch: string;
  timeoutMs: number;
  signal: AbortSignal;
}

/** Playwright stops by itself at the limit and writes its results. This is for when it does not. */
const EXTRA_MS = 20_000;
const KEPT_ERROR = 4000;

/** Loads the specs without running them. */
export const listSpecs = (place: Place) => playwright(place, {}, ['--list']);

export function runSpecs(place: Place, app: { url: string; chromium: string; testMs: number }): Promise<SpecRun> {
  const waitMs = Math.ceil(app.testMs / 6);
  return playwright(place, {
    timeout: app.testMs,
    expect: { timeout: waitMs },
    use: {
      baseURL: app.url,
      screenshot: 'on',
      actionTimeout: 2 * waitMs,
      launchOptions: { executablePath: app.chromium, args: CHROMIUM_ARGS },
    },
  });
}

async function playwright(place: Place, settings: PlaywrightTestConfig, flags: string[] = []): Promise<SpecRun> {
  const { cwd, scratch, timeoutMs, signal } = place;
  const inScratch = (name: string) => join(scratch, name);
  const config: PlaywrightTestConfig = {
    testDir: join(cwd, SPECS),
    testMatch: '**/*.spec.{ts,js,mts,mjs}',
    tsconfig: inScratch('tsconfig.json'),
    outputDir: inScratch('output'),
    reporter: [['json', { outputFile: inScratch('results.json') }]],
    // The scenarios share one running app and its data.
    workers: 1,
    globalTimeout: timeoutMs,
    captureGitInfo: { commit: false, diff: false },
    ...settings,
  };
  await writeFile(inScratch('tsconfig.json'), '{}');
  await writeFile(inScratch('playwright.config.cjs'), `module.exports = ${JSON.stringify(config)};`);

  // The nearest copy wins, so the specs get Zeus's Playwright whether or not the project has one.
  const modules = join(cwd, SPECS, 'node_modules');
  await rm(modules, { recursive: true, force: true });
  await mkdir(join(modules, '@playwright'), { recursive: true });
  await symlink(PLAYWRIGHT_FOLDER, join(modules, '@playwright/test'));
  const end = await runProcess(
    [process.execPath, PLAYWRIGHT_CLI, 'test', '--config', inScratch('playwright.config.cjs'), ...flags],
    { cwd, signal, timeoutMs: timeoutMs + EXTRA_MS, env: { NO_COLOR: '1', PWTEST_CACHE_DIR: inScratch('cache') } },
  ).finally(() => rm(modules, { recursive: true, force: true }));

  const text = await readFile(inScratch('results.json'), 'utf8').catch(orMissing);
  if (text === null) throw new Error(`Playwright ${end.how} and left no results. ${end.output.slice(-KEPT_ERROR)}`);
  const report: JSONReport = JSON.parse(text);
  return {
    tests: report.suites.flatMap((file) => testsIn(file, [])),
    errors: report.errors.map((error) => readable(error.message ?? error.value ?? '')),
  };
}

const readable = (message: string) => stripVTControlCharacters(message).slice(0, KEPT_ERROR);

function testsIn(suite: JSONReportSuite, groups: string[]): TestOutcome[] {
  const own = suite.specs.flatMap((spec) =>
    spec.tests.map(({ results, expectedStatus }): TestOutcome => {
      const last = results.at(-1);
      // A test that is marked as expected to fail proves nothing, whichever way it goes.
      const ran = last?.status !== undefined && last.status !== 'skipped' && expectedStatus === 'passed';
      return {
        titles: [...groups, spec.title],
        location: `${SPECS}/${spec.file}:${spec.line}`,
        status: !ran ? 'skipped' : last.status === 'passed' ? 'passed' : 'failed',
        durationMs: Math.max(0, last?.duration ?? 0),
        error: last?.errors.length ? readable(last.errors.map(({ message }) => message).join('\n\n')) : null,
        screenshot: last?.attachments.find(({ name }) => name === 'screenshot')?.path ?? null,
      };
    }),
  );
  return [...own, ...(suite.suites ?? []).flatMap((group) => testsIn(group, [...groups, group.title]))];
}
