import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { CheckResult, ProjectFacts } from '../rules/run.ts';
import type { Failure } from '../rules/task.ts';
import { install } from './install.ts';
import { detectNodeStack, type Stack } from './node-stack.ts';
import { BrokenManifest } from './packages.ts';
import { type CheckContext, runCheck } from './run-check.ts';
import type { Worktree } from './worktree-list.ts';

/** What is detected in a checkout whose top is `top`, unless the project's configuration says otherwise. */
export async function stackIn(
  top: string,
  { subfolder, config, builds }: Pick<CheckContext, 'subfolder' | 'config' | 'builds'>,
): Promise<Stack> {
  const root = join(top, subfolder);
  const detected = await detectNodeStack(root, top);
  return {
    install: config.install
      ? { command: config.install, fingerprint: null, modules: detected.install?.modules ?? [], refresh: null }
      : detected.install,
    build: detected.build,
    checks:
      config.check?.map((command) => ({ name: command, command })) ??
      detected.checks.filter(({ name }) => builds || name !== 'build'),
    start: config.start ?? detected.start,
  };
}

/** Detects the project's stack and installs its dependencies. The stack is null when its manifest is broken. */
export async function setUp(worktree: Worktree, context: CheckContext) {
  try {
    const stack = await stackIn(worktree.path, context);
    if (stack.install) return { stack, installed: await install(worktree, stack.install, context) };
    await rm(join(worktree.path, context.subfolder, 'node_modules'), { recursive: true, force: true });
    return { stack, installed: null };
  } catch (error) {
    if (!(error instanceof BrokenManifest)) throw error;
    return {
      stack: null,
      installed: {
        name: 'install',
        command: 'read package.json',
        ok: false,
        output: error.message,
        gist: error.message,
      },
    };
  }
}

/** One name for the ways to run a script. `bun test` is not one: it is bun's own runner. */
const scriptOf = (command: string) => command.replace(/^(npm|pnpm|yarn|bun(?! test))( run)? (?=[\w:-]+$)/, 'run ');

/** Runs every check that the project has, and a task's own `verify` command if one is given. */
export async function checkProject(worktree: Worktree, verify: string | null, context: CheckContext) {
  const cwd = join(worktree.path, context.subfolder);
  if (context.hidden) await rm(join(cwd, context.hidden), { recursive: true, force: true });
  const { stack, installed } = await setUp(worktree, context);
  const checks = installed ? [installed] : [];
  const usable = stack !== null && installed?.ok !== false;
  for (const check of usable ? stack.checks : []) checks.push(await runCheck(cwd, check, context));
  const facts: ProjectFacts = {
    install: stack?.install?.command ?? null,
    build: stack?.build ?? null,
    start: stack?.start ?? null,
    checks,
  };
  const alreadyRun = checks.find(({ command }) => scriptOf(command) === scriptOf(verify ?? ''));
  // Also after a failed install: if that failed before the run too, nothing else would stand in the task's way.
  if (!verify) return { facts, results: checks };
  const own = alreadyRun ?? (await runCheck(cwd, { name: 'verify', command: verify }, context));
  return { facts, results: [...checks.filter((check) => check !== own), { ...own, name: 'verify' }] };
}

/** The failure to blame on a task, if any. */
export function checkFailure(results: CheckResult[], brokenBefore: string[], where: string): Failure | null {
  const failed = results.filter(({ ok, name }) => !ok && !brokenBefore.includes(name));
  if (failed.length === 0) return null;
  return {
    // Where the build is broken too, the tests say nothing about who is right.
    kind: failed.every(({ command }) => /\b(test|vitest|jest|pytest)\b/.test(command)) ? 'test' : 'build',
    gist: failed.map(({ command, gist }) => `${command}\n${gist}`).join('\n'),
    summary: `${failed.map(({ command }) => `"${command}"`).join(' and ')} failed ${where}.`,
    detail: failed.map(({ command, output }) => `$ ${command}\n${output}`).join('\n\n'),
  };
}
