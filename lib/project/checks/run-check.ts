import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { english } from '../../core/messages/index.ts';
import { failingChecks } from '../../core/rules/checks.ts';
import { checkLimit, onlyHostsOf } from '../../core/rules/environment.ts';
import type { RunWithRules } from '../../core/rules/kind-rules.ts';
import { CONFIG_FILE } from '../../core/rules/paths.ts';
import type { Doing } from '../../core/rules/state/job.ts';
import type { CheckResult, ProjectConfig } from '../../core/rules/state/project.ts';
import { openToolCache } from '../../system/git/cache/tool-caches.ts';
import { worktreeAt } from '../../system/git/worktree-list.ts';
import { againIfSlept } from '../../system/machine/awake.ts';
import { startingEnv } from '../../system/machine/installation.ts';
import { removeTree } from '../../system/machine/remove-tree.ts';
import { shell } from '../../system/processes/process.ts';
import { runConfined } from '../../system/sandbox/confined.ts';
import type { Network } from '../../system/sandbox/network/network.ts';
import { type Access, type Sandbox, variablesOf } from '../../system/sandbox/sandbox.ts';
import { diagnose } from './diagnostics/diagnose.ts';
import type { Complaint } from './diagnostics/reading.ts';
import { withEnvironment } from './environment/enter.ts';
import { BARE } from './environment/environment.ts';
import { missedIn } from './environment/missed.ts';
import { pinsIn } from './environment/pins.ts';
import type { Case } from './results/cases.ts';
import { Printed } from './results/printed.ts';
import { readRun } from './results/read.ts';
import { askForReports, keepingOptions, readReports, readStrayReports } from './results/reports.ts';
import { namedIn, type Seen, seenIn } from './results/seen.ts';
import { pastFailures } from './scripts/past-failures.ts';
import { MODULES } from './stacks/index.ts';
import { type Command, digestOf } from './stacks/stack.ts';
import { cannotFail } from './test-guard/scripts.ts';

export interface CheckContext {
  /** The run's id. */
  owner: string;
  subfolder: string;
  config: ProjectConfig;
  /** Whether the `build` script is one of the checks. */
  builds: boolean;
  /** The project is the user's, so what it says about its checks counts. */
  isGuest: boolean;
  /** The checks that are taken past their first failure, since that may be an old one. */
  broken: string[] | 'any';
  /** The files are those that a run starts from, so no unlanded work has had a say in an install of them. */
  isBase?: boolean;
  /** The checks run although they have passed on these files before. */
  isAfresh?: boolean;
  access: Access;
  /** Without it, each command has one to itself, with the project's toolchains and no more. */
  sandbox?: Sandbox;
  /** Its rounds run in this one, and not each in its own. */
  network?: Network | null;
  /** Of the user's checkout. */
  readable?: string[];
  env?: Record<string, string>;
  timeoutMs: number;
  signal: AbortSignal;
  /** A check that has been silent for so long is stopped, if its results so far are all that is wanted. */
  lingering?: { silenceMs: number; isDone(check: Command, results: Results): boolean };
  /** A check that ends is progress, also one whose result nobody is told. */
  onProgress(): void;
  onResult(result: CheckResult): void;
  onDoing(doing: Doing | null): void;
}

export const UNWATCHED = { onProgress() {}, onResult() {}, onDoing() {} };

/** A check that takes this long is worth a detour, such as running some of its tests alone. */
export const SLOW_MS = Number(startingEnv.ZEUS_TEST_SLOW_MS ?? 10_000);

/** The same context, in which more is told of whatever is running. */
export const withDoing = (context: CheckContext, more: (doing: Doing) => Partial<Doing>): CheckContext => ({
  ...context,
  onDoing: (doing) => context.onDoing(doing && { ...doing, ...more(doing) }),
});

export const because = (why: Doing['why'], context: CheckContext) => withDoing(context, () => ({ why }));

export const checkContextOf = ({ run, rules }: RunWithRules, signal: AbortSignal): CheckContext => ({
  ...UNWATCHED,
  owner: run.id,
  subfolder: run.subfolder ?? '',
  config: run.config ?? {},
  builds: rules.startsApp,
  isGuest: rules.folder !== 'created',
  broken: failingChecks(run),
  access: {
    grants: run.environment?.grants ?? [],
    registries: run.environment?.registries ?? [],
    onlyHosts: onlyHostsOf(run),
  },
  timeoutMs: checkLimit(run),
  signal,
});

/** A check's result, with all that is too large for a run's state. */
export interface Outcome extends CheckResult {
  seen: Seen;
  complaints: Complaint[];
  /** The tests that its runner has listed as failed. */
  failedCases?: Case[];
  /** The end of its output. */
  tail: string;
  ms?: number;
  /** It ran in another worktree, so what it makes is not in this one. */
  ranElsewhere?: boolean;
}

export type Results = Pick<Outcome, 'seen' | 'complaints' | 'failedCases'>;

export const resultOf = ({ seen, complaints, failedCases, tail, ms, ranElsewhere, ...result }: Outcome): CheckResult =>
  result;

/** Of a step that ran no program. It has failed if there is an `output`. */
export const outcomeOf = (name: string, command: string, output = ''): Outcome => ({
  ...{ name, command, output, ok: !output, gist: output, tail: output },
  seen: seenIn(!output, [], [], ''),
  complaints: [],
});

/**
 * `CI` turns most watch modes off. Husky would set up hooks in the repository that the user shares. Turborepo would
 * replay a result from its cache. Colours are stripped and not turned off, since tests may read `NO_COLOR`.
 */
const CHECK_ENV = { CI: 'true', HUSKY: '0', TURBO_FORCE: 'true', TURBO_TELEMETRY_DISABLED: '1' };
const MAX_NAMED = 100;
/** The names of the commands that are there to fetch packages. */
const FETCHING = ['install', 'lockfile'];

/**
 * What a project's own command is given. `folders` have its tools, the nearest first, as with an activated environment,
 * which a repository's own commands expect.
 */
export const asProjectCommand = (...folders: string[]) => ({
  env: CHECK_ENV,
  tools: folders.flatMap((folder) =>
    ['node_modules/.bin', '.venv/bin', 'vendor/bin'].map((name) => join(folder, name)),
  ),
});

/** With the toolchains that the project in `cwd` pins, where the context has no sandbox yet. */
export async function inSandbox<T>(
  cwd: string,
  context: CheckContext,
  use: (sandbox: Sandbox) => Promise<T>,
): Promise<T> {
  if (context.sandbox) return use(context.sandbox);
  const toolchains = await pinsIn(cwd, worktreeAt(cwd)?.worktree.path ?? cwd);
  return withEnvironment({ ...BARE, toolchains }, 'install', context, ({ sandbox }) => use(sandbox));
}

/** For a check that calls a tool whose cache is safe to share. */
async function cacheFor(cwd: string, { name, command, script = '' }: Command) {
  const tool = MODULES.flatMap(({ caches = [] }) => caches).find(({ of }) => of.test(`${command} ${script}`));
  const place = worktreeAt(cwd);
  if (!tool || !place || FETCHING.includes(name)) return null;
  const cache = await openToolCache(place, place.worktree, digestOf(command).slice(0, 16), tool.reads);
  return { ...cache, env: { [tool.variable]: cache.folder } };
}

/** A folder in which a program can leave something for Zeus. */
export const newReportFolder = ({ ownTemp = tmpdir() }: Access) => mkdtemp(join(ownTemp, 'zeus-reports-'));

async function runOnce(cwd: string, check: Command, line: string, context: CheckContext, shared: Sandbox) {
  const { timeoutMs, signal, readable } = context;
  const sandbox = { ...shared, env: { ...shared.env, ...check.variables } };
  const isInstall =
    FETCHING.includes(check.name) || MODULES.some(({ fetches }) => fetches?.test(`${line} ${check.definition}`));
  const root = join(cwd, check.folder ?? '');
  const cache = await cacheFor(cwd, check);
  const reports = check.provesLittle ? null : await newReportFolder(context.access);
  try {
    const { tools, env: usual } = asProjectCommand(root, cwd);
    const reporting = reports && (await askForReports(reports, variablesOf(sandbox)));
    const env = { ...usual, ...reporting, ...cache?.env, ...context.env };
    const command = MODULES.reduce(
      (all, { reporting }) => (reports && reporting?.(all, reports, check.definition ?? '')) || all,
      reports ? keepingOptions(check, line) : line,
    );
    const printed = { stdout: new Printed(), stderr: new Printed() };
    const onLine = (text: string, stream: keyof typeof printed) => printed[stream].add(text);
    const printedText = () => `${printed.stdout.text()}\n${printed.stderr.text()}`;
    const local = (text: string) => text.replaceAll(`${root}/`, '').replaceAll(cwd, '.');
    const ownReports = async () => (reports ? readReports(reports, ['*.{xml,json}']) : []);
    const inProject = MODULES.flatMap(
      ({ reports }) => (reports?.of.test(`${line} ${check.definition}`) && reports.at) || [],
    );
    // Until a runner has ended, its reports in the project may be those of its last run.
    const lingering = inProject.length === 0 ? context.lingering : undefined;
    const resultsSoFar = async () => readRun(check, false, printedText(), await ownReports(), local);
    const startedAt = Date.now();
    const end = await runConfined(shell(command), {
      cwd,
      env,
      tools,
      sandbox,
      readable,
      writable: cache ? [cache.folder] : [],
      isInstall,
      timeoutMs,
      signal,
      onLine,
      lingering: lingering && { ...lingering, isDone: async () => lingering.isDone(check, await resultsSoFar()) },
    });
    const ms = Date.now() - startedAt;
    if (context.isBase && !end.timedOut && !signal.aborted) await cache?.keep();
    for (const grant of end.ok ? [] : await missedIn(end.output, sandbox)) sandbox.access.onRefused?.(grant);

    const reported = reports ? [...(await ownReports()), ...(await readReports(root, inProject, startedAt))] : [];
    const all = printedText();
    const first = readRun(check, end.ok, all, reported, local);
    const stray = check.runsTests && first.seen.listed === 0 ? await readStrayReports(root, startedAt) : [];
    const { text, ...read } = stray.length > 0 ? readRun(check, end.ok, all, stray, local) : first;
    const tail =
      `${text === all ? stripVTControlCharacters(end.output) : text.slice(-end.output.length)}\n(${english(end.how)})`.trim();
    return { ...read, tail, ms, timedOut: end.timedOut || undefined };
  } finally {
    if (reports) await removeTree(reports);
    await cache?.close();
  }
}

export async function runCheck(cwd: string, check: Command, context: CheckContext): Promise<Outcome> {
  const { name, command, folder = '', definition = '', source, runsTests } = check;
  const run = (line: string) =>
    againIfSlept(
      () => inSandbox(cwd, context, (sandbox) => runOnce(cwd, check, line, context, sandbox)),
      ({ seen }) => !seen.ok,
    );
  context.onDoing({ what: name === 'install' ? name : 'check', command });
  const first = await run(command);
  const { ok } = first.seen;
  const further = !ok && !first.timedOut && (context.broken === 'any' || context.broken.includes(name));
  const line = further && pastFailures(check);
  const whole = line ? await run(line) : first;
  const ran = whole.seen.ok ? first : whole;
  context.onDoing(null);
  context.onProgress();
  const outcome = {
    ...{ name, command, ok, source, runsTests, ...ran },
    provesLittle: check.provesLittle || cannotFail(definition),
    isHollow: (cannotFail(definition) && source !== CONFIG_FILE) || undefined,
    ...(ok
      ? { output: '', gist: '' }
      : {
          isOfTests: runsTests,
          isOfInstall: MODULES.some(({ cannotStart }) => cannotStart?.test(ran.tail)) || undefined,
          failures: namedIn(ran.seen).slice(0, MAX_NAMED),
          ...(await diagnose(join(cwd, folder), ran.tail, ran.complaints)),
        }),
  };
  context.onResult(outcome);
  return outcome;
}
