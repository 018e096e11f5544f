import { join } from 'node:path';
import { english } from '../../core/messages/index.ts';
import { lines } from '../../core/messages/message.ts';
import { CONFIG_FILE, DOCS } from '../../core/rules/paths.ts';
import { PROPOSED, type ProjectFacts } from '../../core/rules/state/project.ts';
import type { Worktree } from '../../system/git/worktree-list.ts';
import { removeInside } from '../../system/machine/inside.ts';
import { removeTree } from '../../system/machine/remove-tree.ts';
import { dropOtherInstalls, install } from './install.ts';
import { BrokenManifest } from './packages.ts';
import { withPostgresIf } from './postgres.ts';
import { type CheckContext, type Outcome, outcomeOf, resultOf, runCheck } from './run-check.ts';
import { withOwnChecks } from './sources/own-checks.ts';
import { commandsOf, detectStack, type Stack } from './stacks/detect.ts';
import { type Command, namedCheck, scriptOf } from './stacks/stack.ts';
import { lacking, missingForCommands } from './stacks/toolchains.ts';

/** The stack of the project in a checkout whose top is `top`. */
export async function stackIn(
  top: string,
  { subfolder, config, builds, isGuest }: Pick<CheckContext, 'subfolder' | 'config' | 'builds' | 'isGuest'>,
): Promise<Stack> {
  const stack = await (isGuest
    ? withOwnChecks(top, subfolder, config)
    : detectStack(join(top, subfolder), config, top));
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
    ...stack,
    installs: [
      ...stack.installs,
      ...(command ? [{ command, fingerprint: null, modules: [], state: async () => '', refresh: null }] : []),
    ],
    checks: [
      ...checks,
      ...proposed.filter((one) => !checks.some((check) => check.command === one)).map(named(PROPOSED)),
    ],
  };
}

export const allCommands = ({ installs, checks }: Stack) => [...installs, ...checks].map(({ command }) => command);

/** Detects the project's stack and installs its dependencies. The stack is null when a manifest is broken. */
export async function setUp(
  worktree: Worktree,
  context: CheckContext,
): Promise<{ stack: Stack | null; installed: Outcome | null }> {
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
  for (const wanted of stack.installs) {
    const installed = await install(worktree, wanted, context);
    if (!installed.ok) return { stack, installed };
  }
  const command = commandsOf(stack).install;
  return { stack, installed: command ? outcomeOf('install', command) : null };
}

/** Runs commands one after another. A project that needs Postgres has a new, migrated database for them. */
export function runChecks(cwd: string, stack: Stack | null, checks: Command[], context: CheckContext) {
  return withPostgresIf(Boolean(stack?.needsPostgres) && checks.length > 0, context, async (env) => {
    const results: Outcome[] = [];
    const run = (check: Command) => runCheck(cwd, check, { ...context, env: env ?? {} });
    for (const { migrate, folder } of (env && stack?.parts) || []) {
      if (migrate) results.push(await run({ name: `migrate ${folder}`.trim(), command: migrate, provesLittle: true }));
    }
    for (const check of checks) results.push(await run(check));
    return results;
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
  const { stack, installed } = await setUp(worktree, context);
  const own = stack && installed?.ok !== false ? stack.checks : [];
  const wanted = [...new Set([verify ?? []].flat())];
  const twinOf = (one: string) => own.find(({ command }) => scriptOf(command) === scriptOf(one));
  const required = ['verify', ...wanted.flatMap((one) => twinOf(one)?.name ?? [])];
  // Also after a failed install: if that failed before the run too, nothing else would stand in the task's way.
  const further = wanted.filter((one) => !twinOf(one)).map((one) => verifyCheck(stack, one));
  return { cwd, stack, installed, required, commands: [...own, ...further] };
}
export type Planned = Awaited<ReturnType<typeof planChecks>>;

export async function checkProject(worktree: Worktree, verify: Verify, context: CheckContext) {
  const planned = await planChecks(worktree, verify, context);
  const { cwd, stack, installed, commands } = planned;
  return {
    ...planned,
    results: [...(installed ? [installed] : []), ...(await runChecks(cwd, stack, commands, context))],
  };
}

export const factsOf = (stack: Stack | null, results: Outcome[]): ProjectFacts => ({
  ...(stack ? commandsOf(stack) : { install: null, build: null, start: null }),
  needsPostgres: stack?.needsPostgres,
  checks: results.filter(({ name }) => name !== 'verify').map(resultOf),
});
