// Runs some of the tests on versions of the work, one after another in one worktree.

import { setTimeout as sleep } from 'node:timers/promises';
import { hasName } from '../../../core/rules/test-names.ts';
import { restoreFiles } from '../../../system/git/restore-files.ts';
import type { Worktree } from '../../../system/git/worktree-list.ts';
import { awakeNow } from '../../../system/machine/awake.ts';
import { removeInside } from '../../../system/machine/inside.ts';
import type { Planned } from '../checks.ts';
import type { Complaint } from '../diagnostics/reading.ts';
import { testChecksOf } from '../order.ts';
import { lacksOnlyCoverage } from '../results/coverage-demand.ts';
import { runChecks } from '../round.ts';
import type { CheckContext, Outcome, Results } from '../run-check.ts';
import type { Command } from '../stacks/stack.ts';
import type { Daemon } from './daemon.ts';
import { mayBeDisturbed, meetsTakenPort } from './disturbance.ts';
import { failuresIn, hasFailedAndReported } from './reported.ts';
import type { TestSelection } from './selection.ts';
import { narrowed, unselectedFiles } from './selection.ts';
import { VersionFiles } from './version-files.ts';
import type { Version } from './versions.ts';

/** What one run has shown. A check whose runner names no tests is one test, with its command for a name. */
export interface Trial {
  passed: Set<string>;
  /** Each with what it printed. */
  failed: Map<string, string>;
  complaints: Complaint[];
  /** The end of the output. */
  tail: string;
  isCutOff: boolean;
  ms: number;
}

export interface Workbench extends Pick<Planned, 'cwd' | 'stack' | 'commands'> {
  worktree: Worktree;
}

/** A fault can make a test wait for ever. A trial gets this many times as long as the sound run, and a little more. */
const [SLOWDOWN, SLACK_MS] = [4, 20_000];

/** How often sound code is tried while something disturbs its tests, and the pause between two tries. */
const [MOST_TRIES, PAUSE_MS] = [4, 3000];

/** Three runs of this length still fit in the time that a proof may take. */
const LONGEST_REPEATED_MS = 5000;

/** A runner that is silent for this long after its results, or for as long as its sound run took, is not cleaning up. */
const LONGEST_CLEANUP_MS = 5000;

const cutOff = (trial: Trial): Trial => ({ ...trial, failed: new Map(), isCutOff: true });

export function trialOf(checks: Command[], outcomes: Outcome[], ms: number): Trial {
  const trial: Trial = { passed: new Set(), failed: new Map(), complaints: [], tail: '', isCutOff: false, ms };
  for (const outcome of outcomes) {
    const { name, ok, seen, complaints, tail, timedOut } = outcome;
    const whole = checks.find((check) => check.name === name)?.command ?? name;
    for (const id of seen.passed) trial.passed.add(id);
    for (const [id, output] of failuresIn(outcome)) trial.failed.set(id, output);
    const hasPassed = ok || lacksOnlyCoverage({ complaints, tail });
    if (hasPassed && seen.listed === 0) trial.passed.add(whole);
    // What does not compile has not run.
    else if (!hasPassed && !timedOut && seen.passed.length === 0 && seen.diagnostics.length === 0)
      trial.failed.set(whole, tail);
    trial.complaints.push(...complaints);
    trial.tail = ok ? trial.tail : tail;
    trial.isCutOff ||= timedOut ?? false;
  }
  for (const id of trial.failed.keys()) trial.passed.delete(id);
  return trial;
}

function usefulOf(checks: Command[], outcomes: Outcome[]): Command[] {
  const passed = new Set<string>();
  const useful = outcomes.filter((outcome) => {
    const known = passed.size;
    for (const id of trialOf(checks, [outcome], 0).passed) passed.add(id);
    return passed.size > known;
  });
  return checks.filter(({ name }) => useful.some((outcome) => outcome.name === name));
}

interface RunOptions {
  selection?: TestSelection;
  timeoutMs?: number;
  env?: Record<string, string>;
}

export class Trials {
  readonly top: string;
  readonly #bench: Workbench;
  readonly #context: CheckContext;
  readonly #daemon: Daemon | null;
  #checks: Command[];
  /** Those of them in which a selected test passes on sound code, and in no earlier one. */
  #useful: Command[];
  readonly #files: VersionFiles;
  #selection: TestSelection = null;
  #builds: Command[] = [];
  #hidden: string[] = [];
  #soundMs = Infinity;
  /** The tests that pass on sound code, by the name of their check. */
  #passedIn = new Map<string, string[]>();
  #sound: { version: Version; passed: string[]; failed: string[] } = { version: new Map(), passed: [], failed: [] };

  constructor(bench: Workbench, context: CheckContext, daemon: Daemon | null = null) {
    this.#daemon = daemon;
    this.top = bench.worktree.path;
    this.#bench = bench;
    this.#files = new VersionFiles(this.top);
    this.#checks = testChecksOf(bench.commands);
    this.#useful = this.#checks;
    this.#context = { ...context, onResult() {}, onDoing() {} };
  }

  get selection(): TestSelection {
    return this.#selection;
  }

  /** How long the selected tests took on sound code. */
  get soundMs(): number {
    return this.#soundMs;
  }

  get access(): CheckContext['access'] {
    return this.#context.access;
  }

  get checks(): Command[] {
    return this.#checks;
  }

  /** From the next `begin` on, each trial runs the builds and then the checks. */
  use(checks: Command[], builds: Command[]): void {
    this.#checks = checks;
    this.#builds = builds;
  }

  /**
   * Selects the tests for the trials that follow, and runs them on sound code. Where none of them runs, all tests do.
   * `passing` have passed in the checks. One of those may need the rest of its suite, so it gets only one more try.
   */
  async begin(selection: TestSelection, sound: Version, passing: string[] = []): Promise<Trial> {
    await restoreFiles(this.#bench.worktree, 'HEAD', this.#hidden);
    this.#selection = selection;
    await this.#write(sound);
    this.#hidden = selection ? await unselectedFiles(this.top, selection) : [];
    for (const path of this.#hidden) await removeInside(this.top, path);
    this.#soundMs = Infinity;
    this.#passedIn = new Map();
    this.#useful = this.#checks;
    const { trial, outcomes } = await this.#measureUntil(
      sound,
      (one, tries) => !meetsTakenPort(one) && (tries > 1 || !mayBeDisturbed(one, passing)),
    );
    this.#sound = { version: sound, passed: [...trial.passed], failed: [...trial.failed.keys()] };
    this.#useful = usefulOf(this.#checks, outcomes);
    this.#soundMs = trial.ms;
    this.#passedIn = new Map(outcomes.map(({ name, seen }) => [name, seen.passed]));
    const hasRun = trial.passed.size > 0 || trial.isCutOff || trial.complaints.length > 0;
    return selection && !hasRun ? this.begin(null, sound, passing) : trial;
  }

  /** For what is only shown. A trial that meets a taken port shows nothing. */
  async run(version: Version, options?: RunOptions): Promise<Trial> {
    const { trial } = await this.#measure(version, options);
    return meetsTakenPort(trial) && this.#mayBeDisturbed(trial) ? cutOff(trial) : trial;
  }

  /**
   * A test can fail by chance, and a trial shares the machine with the reviewer and with other tasks. So a failure has to
   * come twice, if the tests are quick or it looks disturbed. In that case sound code has to pass in between.
   */
  async runForVerdict(version: Version, options?: RunOptions): Promise<Trial> {
    const { trial: first } = await this.#measure(version, options);
    const hasNewFailure = [...first.failed.keys()].some((id) => !this.#sound.failed.includes(id));
    if (this.#mayBeDisturbed(first)) {
      const { trial: sound } = await this.#measureUntil(this.#sound.version, (one) => !this.#mayBeDisturbed(one));
      if (this.#mayBeDisturbed(sound)) return cutOff(first);
    } else if (!hasNewFailure || this.#soundMs > LONGEST_REPEATED_MS) return first;

    const { trial: second } = await this.#measure(version, options);
    for (const id of first.passed) if (second.failed.delete(id)) second.passed.add(id);
    return second;
  }

  #mayBeDisturbed = (trial: Trial) => mayBeDisturbed(trial, this.#sound.passed);

  /** Until sound code has shown which tests a selection has, they are known by their names in the source. */
  #isDone(selection: TestSelection, { name }: Command, results: Results): boolean {
    const ids = selection === this.#selection && this.#passedIn.get(name);
    const names = (selection ?? []).flatMap((file) => file.names);
    return ids ? hasFailedAndReported(results, ids) : hasFailedAndReported(results, names, hasName);
  }

  async #measureUntil(version: Version, isEnough: (trial: Trial, tries: number) => boolean) {
    for (let tries = 1; ; tries += 1) {
      const measured = await this.#measure(version);
      if (tries === MOST_TRIES || isEnough(measured.trial, tries)) return measured;
      await sleep(PAUSE_MS, undefined, { signal: this.#context.signal });
    }
  }

  async #measure(version: Version, { selection = this.#selection, timeoutMs = Infinity, env }: RunOptions = {}) {
    await this.#write(version);
    const { cwd, stack } = this.#bench;
    const context = this.#context;
    const allowedMs = Math.ceil(Math.min(timeoutMs, context.timeoutMs));
    const endsAt = awakeNow() + allowedMs;
    const wanted = narrowed(this.#useful, context.subfolder, selection);
    const { checks = wanted, network } = (await this.#daemon?.serve(wanted, allowedMs)) ?? {};
    const startedAt = awakeNow();
    const limit = Math.min(Math.max(1, endsAt - startedAt), this.#soundMs * SLOWDOWN + SLACK_MS);
    const lingering = {
      silenceMs: Math.min(this.#soundMs, LONGEST_CLEANUP_MS),
      isDone: (check: Command, results: Results) => this.#isDone(selection, check, results),
    };
    const own = { ...context, network, lingering, timeoutMs: Math.ceil(limit), env: { ...context.env, ...env } };
    const all = await runChecks(cwd, stack, [...this.#builds, ...checks], own);
    const outcomes = all.filter(({ name }) => !this.#builds.some((build) => build.name === name));
    const trial = trialOf(this.#checks, outcomes, awakeNow() - startedAt);
    await this.#daemon?.tidy(trial.isCutOff);
    return { trial, outcomes };
  }

  /** Leaves the worktree's files as they were found. */
  async end(): Promise<void> {
    this.#selection = null;
    await this.#write(new Map());
    await restoreFiles(this.#bench.worktree, 'HEAD', this.#hidden);
  }

  async #write(given: Version): Promise<void> {
    const skipping = (this.#selection ?? []).flatMap(({ path, text }) => (text ? [[path, text] as const] : []));
    await this.#files.write(new Map([...skipping, ...given]));
  }
}
