import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { english } from '../../core/messages/index.ts';
import { failingChecks } from '../../core/rules/checks.ts';
import type { RunWithRules } from '../../core/rules/kind-rules.ts';
import { CONFIG_FILE } from '../../core/rules/paths.ts';
import type { Doing } from '../../core/rules/state/job.ts';
import type { CheckResult, ProjectConfig } from '../../core/rules/state/project.ts';
import { againIfSlept } from '../../system/machine/awake.ts';
import { removeTree } from '../../system/machine/remove-tree.ts';
import { masked } from '../../system/machine/secrets.ts';
import { childEnv } from '../../system/processes/child-env.ts';
import { shell } from '../../system/processes/process.ts';
import { runConfined } from '../../system/sandbox/confined.ts';
import { diagnose } from './diagnostics/diagnose.ts';
import type { Complaint } from './diagnostics/reading.ts';
import { readRun } from './results/read.ts';
import { askForReports, readReports } from './results/reports.ts';
import { namedIn, type Seen, seenIn } from './results/seen.ts';
import { pastFailures } from './scripts/past-failures.ts';
import { MODULES } from './stacks/index.ts';
import type { Command } from './stacks/stack.ts';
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
  env?: Record<string, string>;
  timeoutMs: number;
  signal: AbortSignal;
  /** A check that ends is progress, also one whose result nobody is told. */
  onProgress(): void;
  onResult(result: CheckResult): void;
  onDoing(doing: Doing | null): void;
}

export const UNWATCHED = { onProgress() {}, onResult() {}, onDoing() {} };

export const checkContextOf = ({ run, rules }: RunWithRules, signal: AbortSignal): CheckContext => ({
  ...UNWATCHED,
  owner: run.id,
  subfolder: run.subfolder ?? '',
  config: run.config ?? {},
  builds: rules.startsApp,
  isGuest: rules.folder !== 'created',
  broken: failingChecks(run),
  timeoutMs: run.settings.limits.checkMs,
  signal,
});

/** A check's result, with all that is too large for a run's state. */
export interface Outcome extends CheckResult {
  seen: Seen;
  complaints: Complaint[];
  /** The end of its output. */
  tail: string;
  timedOut?: boolean;
}

export const resultOf = ({ seen, complaints, tail, timedOut, ...result }: Outcome): CheckResult => result;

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
/** What is printed beyond this is not compared. */
const MAX_READ = 32_000_000;
const MAX_NAMED = 100;

/** As with an activated environment, which a repository's own commands expect. */
const toolsOf = (...folders: string[]) =>
  folders.flatMap((folder) => ['node_modules/.bin', '.venv/bin'].map((name) => join(folder, name)));

/** What a project's own command is given. `folders` have its tools, the nearest first. */
export const projectEnv = (...folders: string[]) => ({
  ...CHECK_ENV,
  PATH: [...toolsOf(...folders), childEnv().PATH].join(delimiter),
});

async function runOnce(cwd: string, check: Command, line: string, context: CheckContext) {
  const { timeoutMs, signal } = context;
  const root = join(cwd, check.folder ?? '');
  const reports = check.provesLittle ? null : await mkdtemp(join(tmpdir(), 'zeus-reports-'));
  try {
    const env = { ...projectEnv(root, cwd), ...(reports && (await askForReports(reports))), ...context.env };
    const command = MODULES.reduce((all, { reporting }) => (reports && reporting?.(all, reports)) || all, line);
    const printed = { stdout: '', stderr: '' };
    const onLine = (text: string, stream: keyof typeof printed) => {
      if (printed[stream].length < MAX_READ) printed[stream] += `${text}\n`;
    };
    const startedAt = Date.now();
    const end = await runConfined(shell(command), { cwd, env, timeoutMs, signal, onLine });

    const inProject = MODULES.flatMap(
      ({ reports }) => (reports?.of.test(`${line} ${check.definition}`) && reports.at) || [],
    );
    const reported = reports
      ? [...(await readReports(reports, ['*.{xml,json}'])), ...(await readReports(root, inProject, startedAt))]
      : [];
    const all = masked(stripVTControlCharacters(`${printed.stdout}\n${printed.stderr}`).replaceAll('\r', ''));
    const local = (text: string) => text.replaceAll(`${root}/`, '').replaceAll(cwd, '.');
    const { text, ...read } = readRun(check, end.ok, all, reported, local);
    const tail =
      `${text === all ? stripVTControlCharacters(end.output) : text.slice(-end.output.length)}\n(${english(end.how)})`.trim();
    return { ...read, tail, timedOut: end.timedOut };
  } finally {
    if (reports) await removeTree(reports);
  }
}

export async function runCheck(cwd: string, check: Command, context: CheckContext): Promise<Outcome> {
  const { name, command, folder = '', definition = '', source, runsTests } = check;
  const run = (line: string) =>
    againIfSlept(
      () => runOnce(cwd, check, line, context),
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
