import { join } from 'node:path';
import type { Worktree } from '../git/worktree-list.ts';
import { removeInside } from '../machine/inside.ts';
import { removeTree } from '../machine/remove-tree.ts';
import { andJoined, english, say } from '../messages/index.ts';
import { lines } from '../messages/message.ts';
import type { Failure } from '../rules/state/attempt.ts';
import type { CheckResult, ProjectFacts } from '../rules/state/project.ts';
import { install } from './install.ts';
import { BrokenManifest } from './packages.ts';
import { withPostgresIf } from './postgres.ts';
import { type CheckContext, PASSED, runCheck } from './run-check.ts';
import { commandsOf, detectStack, type Stack } from './stacks/detect.ts';
import type { Command } from './stacks/stack.ts';
import { namedCheck } from './stacks/stack.ts';
import { lacking, missingForCommands } from './stacks/toolchains.ts';

/** The stack of the project in a checkout whose top is `top`. */
export async function stackIn(
  top: string,
  { subfolder, config, builds }: Pick<CheckContext, 'subfolder' | 'config' | 'builds'>,
): Promise<Stack> {
  const stack = await detectStack(join(top, subfolder), config, top);
  // A compiled language has no other type check.
  const isBundling = ({ name, provesLittle }: Command) => /^build( in |$)/.test(name) && !provesLittle;
  return { ...stack, checks: stack.checks.filter((check) => builds || !isBundling(check)) };
}

export const allCommands = ({ installs, checks }: Stack) => [...installs, ...checks].map(({ command }) => command);

const notInstalled = (command: string, output: string) => ({
  name: 'install',
  command,
  ok: false,
  output,
  gist: output,
});

/** Detects the project's stack and installs its dependencies. The stack is null when a manifest is broken. */
export async function setUp(
  worktree: Worktree,
  context: CheckContext,
): Promise<{ stack: Stack | null; installed: CheckResult | null }> {
  const stack = await stackIn(worktree.path, context).catch((error) =>
    error instanceof BrokenManifest ? error : Promise.reject(error),
  );
  if (stack instanceof BrokenManifest)
    return { stack: null, installed: notInstalled(`read ${stack.message.split(' ')[0]}`, stack.message) };
  const missing = (await missingForCommands(allCommands(stack))).map((one) => lacking(one));
  if (missing.length > 0) return { stack, installed: notInstalled('find the toolchain', english(lines(...missing))) };

  const modules = join(worktree.path, context.subfolder, 'node_modules');
  if (!context.config.install && !stack.installs.some((one) => one.modules.includes(modules)))
    await removeTree(modules);
  for (const wanted of stack.installs) {
    const installed = await install(worktree, wanted, context);
    if (!installed.ok) return { stack, installed };
  }
  const command = commandsOf(stack).install;
  return { stack, installed: command ? { name: 'install', command, ok: true, ...PASSED } : null };
}

/** Runs commands one after another. A project that needs Postgres has a new, migrated database for them. */
export function runChecks(cwd: string, stack: Stack | null, checks: Command[], context: CheckContext) {
  return withPostgresIf(Boolean(stack?.needsPostgres) && checks.length > 0, context, async (env) => {
    const results: CheckResult[] = [];
    const run = (check: Command) => runCheck(cwd, check, { ...context, env: env ?? {} });
    for (const { migrate, folder } of (env && stack?.parts) || []) {
      if (migrate) results.push(await run({ name: `migrate ${folder}`.trim(), command: migrate, provesLittle: true }));
    }
    for (const check of checks) results.push(await run(check));
    return results;
  });
}

/** One name for the ways to run a script. `bun test` is not one: it is bun's own runner. */
const scriptOf = (command: string) => command.replace(/^(npm|pnpm|yarn|bun(?! test))( run)? (?=[\w:-]+$)/, 'run ');

export const verifyCheck = (stack: Stack | null, command: string) =>
  namedCheck('verify', command, stack?.define(command) ?? command);

type Verify = string[] | string | null;

/** Gets a worktree ready for its checks, and lists them, with the tasks' own `verify` commands. */
export async function planChecks(worktree: Worktree, verify: Verify, context: CheckContext) {
  const cwd = join(worktree.path, context.subfolder);
  if (context.hidden) await removeInside(worktree.path, join(context.subfolder, context.hidden));
  const { stack, installed } = await setUp(worktree, context);
  const own = stack && installed?.ok !== false ? stack.checks : [];
  const wanted = [...new Set([verify ?? []].flat())];
  const twinOf = (one: string) => own.find(({ command }) => scriptOf(command) === scriptOf(one));
  const twins = wanted.flatMap((one) => twinOf(one)?.name ?? []);
  // Also after a failed install: if that failed before the run too, nothing else would stand in the task's way.
  const further = wanted.filter((one) => !twinOf(one)).map((one) => verifyCheck(stack, one));
  return { cwd, stack, installed, twins, commands: [...own, ...further] };
}

export async function checkProject(worktree: Worktree, verify: Verify, context: CheckContext) {
  const { cwd, stack, installed, twins, commands } = await planChecks(worktree, verify, context);
  const ran = [...(installed ? [installed] : []), ...(await runChecks(cwd, stack, commands, context))];
  const facts: ProjectFacts = {
    ...(stack ? commandsOf(stack) : { install: null, build: null, start: null }),
    needsPostgres: stack?.needsPostgres,
    checks: ran.filter(({ name }) => name !== 'verify'),
  };
  const results = ran.map((result) => (twins.includes(result.name) ? { ...result, name: 'verify' } : result));
  return { stack, facts, results, commands };
}

/** The failure to blame on a task, if any. */
export function checkFailure(results: CheckResult[], brokenBefore: string[], isMerged: boolean): Failure | null {
  const failed = results.filter(({ ok, name }) => !ok && !brokenBefore.includes(name));
  if (failed.length === 0) return null;
  const commands = andJoined(failed.map(({ command }) => `"${command}"`));
  return {
    // Where the build is broken too, the tests say nothing about who is right.
    kind: failed.every(({ isOfTests }) => isOfTests) ? 'test' : 'build',
    gist: failed.map(({ command, gist }) => `${command}\n${gist}`).join('\n'),
    summary: isMerged ? say.check.failedAfterMerge({ commands }) : say.check.failedOnWork({ commands }),
    detail: failed.map(({ command, output }) => `$ ${command}\n${output}`).join('\n\n'),
  };
}
