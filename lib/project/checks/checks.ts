import { join } from 'node:path';
import { english } from '../../core/messages/index.ts';
import { lines } from '../../core/messages/message.ts';
import { CONFIG_FILE, DOCS } from '../../core/rules/paths.ts';
import { PROPOSED, type ProjectFacts } from '../../core/rules/state/project.ts';
import type { Build } from '../../system/git/cache/shared-builds.ts';
import type { Worktree } from '../../system/git/worktree-list.ts';
import { removeInside } from '../../system/machine/inside.ts';
import { removeTree } from '../../system/machine/remove-tree.ts';
import { fetchBuilds, withBuilds } from './builds.ts';
import { withEnvironment } from './environment/enter.ts';
import { type Environment, environmentOf } from './environment/environment.ts';
import { runSetup } from './environment/run-setup.ts';
import { dropOtherInstalls, install, noteAdditions } from './install.ts';
import { BrokenManifest } from './packages.ts';
import { type IsEnough, runRound } from './round.ts';
import { type CheckContext, type Outcome, outcomeOf, resultOf } from './run-check.ts';
import { withOwnChecks } from './sources/own-checks.ts';
import { commandsOf, detectStack, type Stack } from './stacks/detect.ts';
import { type Command, eachTime, namedCheck, scriptOf } from './stacks/stack.ts';
import { lacking, missingForCommands } from './stacks/toolchains.ts';

/** What one job of CI has otherwise than the job that the environment goes by, as for another database. */
function differing(own: Record<string, string> = {}, { variables }: Environment) {
  const isOverruled = ([name, value]: [string, string]) =>
    variables.some((one) => one.name === name && one.value !== value && ![CONFIG_FILE, PROPOSED].includes(one.source));
  const entries = Object.entries(own).filter(isOverruled);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** The stack of the project in a checkout whose top is `top`. */
export async function stackIn(
  top: string,
  { subfolder, config, builds, isGuest }: Pick<CheckContext, 'subfolder' | 'config' | 'builds' | 'isGuest'>,
): Promise<Stack> {
  const dir = join(top, subfolder);
  const { jobs, hasTestJob, ...stack } = isGuest
    ? await withOwnChecks(top, subfolder, config)
    : { ...(await detectStack(dir, config, top)), jobs: [], hasTestJob: false };
  // A driver among a repository's dependencies says nothing of the database that its tests use.
  const needsPostgres = stack.needsPostgres && (!isGuest || config.database === 'postgres');
  const environment = await environmentOf(top, dir, config, { jobs, hasTestJob, isGuest, isAddressed: needsPostgres });
  // A compiled language has no other type check.
  const isBundling = ({ name, provesLittle }: Command) => /^build( in |$)/.test(name) && !provesLittle;
  const named =
    (source: string) =>
    (command: string): Command => ({
      ...(stack.checks.find((found) => found.command === command) ??
        namedCheck(command, command, stack.define(command))),
      ...{ name: command, source },
    });
  const { install: command, check: proposed = [] } = config.proposed ?? {};
  const checks = config.check?.map(named(CONFIG_FILE)) ?? stack.checks.filter((check) => builds || !isBundling(check));
  return {
    ...{ ...stack, needsPostgres, environment },
    installs: [...stack.installs, ...(command ? [eachTime(command)] : [])],
    checks: [
      ...checks.map((check) => (proposed.includes(check.command) ? { ...check, source: PROPOSED } : check)),
      ...proposed.filter((one) => !checks.some((check) => check.command === one)).map(named(PROPOSED)),
    ].map(({ job, ...check }) => ({
      ...check,
      variables: differing(job?.variables, environment),
      setup: check.runsTests ? environment.setup.map(({ command }) => command) : undefined,
    })),
  };
}

export const allCommands = ({ installs, checks }: Stack) => [...installs, ...checks].map(({ command }) => command);

export interface SetUp {
  /** Null when a manifest is broken. */
  stack: Stack | null;
  installed: Outcome | null;
  /** The steps of the set-up that have failed. */
  unprepared?: Outcome[];
  /** The compiled dependencies that the worktree has yet to get. */
  unbuilt?: Build[];
}

/** Detects the project's stack, installs its dependencies and runs its set-up. */
export async function setUp(worktree: Worktree, context: CheckContext): Promise<SetUp> {
  const stack = await stackIn(worktree.path, context).catch((error) =>
    error instanceof BrokenManifest ? error : Promise.reject(error),
  );
  if (stack instanceof BrokenManifest)
    return { stack: null, installed: outcomeOf('install', `read ${stack.message.split(' ')[0]}`, stack.message) };
  const missing = (await missingForCommands(allCommands(stack))).map((one) => lacking(one));
  if (missing.length > 0)
    return { stack, installed: outcomeOf('install', 'find the toolchain', english(lines(...missing))) };

  const modules = join(worktree.path, context.subfolder, 'node_modules');
  if (!context.config.install && !stack.installs.some((one) => one.modules.includes(modules)))
    await removeTree(modules);
  await dropOtherInstalls(worktree, stack.installs, context);
  const { installs, environment } = stack;
  if (installs.length + environment.setup.length === 0) return { stack, installed: null };
  return withEnvironment(environment, 'install', context, async (entered) => {
    const cwd = join(worktree.path, context.subfolder);
    const unprepared = await runSetup(cwd, environment, 'before_install', entered, context);
    for (const wanted of installs) {
      const installed = await install(worktree, wanted, context, entered.sandbox);
      if (!installed.ok) return { stack, installed, unprepared };
    }
    unprepared.push(...(await runSetup(cwd, environment, 'after_install', entered, context)));
    if (environment.setup.some(({ when }) => when === 'after_install')) await noteAdditions(worktree);
    const command = commandsOf(stack).install;
    const unbuilt = await fetchBuilds(worktree, stack, context, entered.sandbox);
    return { stack, installed: command ? outcomeOf('install', command) : null, unprepared, unbuilt };
  });
}

export const verifyCheck = (stack: Stack | null, command: string) =>
  namedCheck('verify', command, stack?.define(command) ?? command);

export type Verify = string[] | string | null;

/** Gets a worktree ready for its checks, and lists them. `required` are those that tasks name as their own verification. */
export async function planChecks(worktree: Worktree, verify: Verify, context: CheckContext) {
  const cwd = join(worktree.path, context.subfolder);
  // A formatter or linter that the user set up knows nothing of Zeus's files, and must not fail a task for them.
  if (context.isGuest) await removeInside(worktree.path, join(context.subfolder, DOCS));
  const { stack, installed, unprepared = [], unbuilt = [] } = await setUp(worktree, context);
  const own = stack && installed?.ok !== false ? stack.checks : [];
  const wanted = [...new Set([verify ?? []].flat())];
  const twinOf = (one: string) => own.find(({ command }) => scriptOf(command) === scriptOf(one));
  const required = ['verify', ...wanted.flatMap((one) => twinOf(one)?.name ?? [])];
  // Also after a failed install: if that failed before the run too, nothing else would stand in the task's way.
  const further = wanted.filter((one) => !twinOf(one)).map((one) => verifyCheck(stack, one));
  return { cwd, stack, installed, unprepared, unbuilt, required, commands: [...own, ...further] };
}
export type Planned = Awaited<ReturnType<typeof planChecks>>;

/** The results of its checks, after those steps of its set-up that have failed. */
export async function runPlanned(
  worktree: Worktree,
  { cwd, stack, commands, unprepared, unbuilt }: Planned,
  context: CheckContext,
  isEnough?: IsEnough,
): Promise<Outcome[]> {
  const results = await withBuilds(worktree, unbuilt, context, async (own) => {
    const round = await runRound(cwd, stack, commands, own, isEnough);
    return [...round.unprepared, ...round.results];
  });
  return [...unprepared, ...results];
}

export const factsOf = (stack: Stack | null, results: Outcome[]): ProjectFacts => ({
  ...(stack ? commandsOf(stack) : { install: null, build: null, start: null }),
  needsPostgres: stack?.needsPostgres,
  services: stack?.environment.services.map(({ kind }) => kind),
  checks: results.filter(({ name }) => name !== 'verify').map(resultOf),
});
