import { existsSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { orMissing } from '../problem.ts';
import type { CheckResult, ProjectFacts } from '../rules/run.ts';
import type { Failure } from '../rules/task.ts';
import { diagnose } from './diagnostics/diagnose.ts';
import { BrokenManifest, type Command, detectNodeStack, type Stack } from './node-stack.ts';
import { runProcess, shell } from './process.ts';
import type { Worktree } from './worktree-list.ts';

export interface CheckContext {
  timeoutMs: number;
  signal: AbortSignal;
  onResult(result: CheckResult): void;
}

/** `CI` turns test runners' watch modes off. */
const CHECK_ENV = { CI: 'true', NO_COLOR: '1' };

export async function runCheck(cwd: string, { name, command }: Command, context: CheckContext): Promise<CheckResult> {
  const end = await runProcess(shell(command), { cwd, env: CHECK_ENV, ...context });
  const found = end.ok ? { output: '', gist: '' } : await diagnose(cwd, `${end.output}\n(${end.how})`.trim());
  const result = { name, command, ok: end.ok, ...found };
  context.onResult(result);
  return result;
}

/** Installs only when this worktree's last install was of something else. Null when there is nothing to install. */
export async function install(worktree: Worktree, stack: Stack, context: CheckContext): Promise<CheckResult | null> {
  const [note, modules] = [join(worktree.admin, 'zeus-installed'), join(worktree.path, 'node_modules')];
  const installed = await readFile(note, 'utf8').catch(orMissing);
  if (stack.install && installed === stack.install.fingerprint && existsSync(modules)) {
    return { name: 'install', command: stack.install.command, ok: true, output: '', gist: '' };
  }
  await rm(note, { force: true });
  if (!stack.install) {
    await rm(modules, { recursive: true, force: true });
    return null;
  }
  const result = await runCheck(worktree.path, { name: 'install', command: stack.install.command }, context);
  if (result.ok) await writeFile(note, stack.install.fingerprint);
  return result;
}

/** Detects the project's stack and installs its dependencies. The stack is null when its manifest is broken. */
export async function setUp(worktree: Worktree, context: CheckContext) {
  try {
    const stack = await detectNodeStack(worktree.path);
    return { stack, installed: await install(worktree, stack, context) };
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

/** Runs every check that the project has, and a task's own `verify` command if one is given. */
export async function checkProject(worktree: Worktree, verify: string | null, context: CheckContext) {
  const { stack, installed } = await setUp(worktree, context);
  const checks = installed ? [installed] : [];
  const usable = stack !== null && installed?.ok !== false;
  for (const check of usable ? stack.checks : []) checks.push(await runCheck(worktree.path, check, context));
  const facts: ProjectFacts = {
    install: stack?.install?.command ?? null,
    build: stack?.build ?? null,
    start: stack?.start ?? null,
    checks,
  };
  const alreadyRun = checks.find(({ command }) => command === verify?.replace(/^(\w+) test$/, '$1 run test'));
  if (!usable || !verify) return { facts, results: checks };
  const own = alreadyRun ?? (await runCheck(worktree.path, { name: 'verify', command: verify }, context));
  return { facts, results: [...checks.filter((check) => check !== own), { ...own, name: 'verify' }] };
}

/** The failure to blame on a task, if any. */
export function checkFailure(results: CheckResult[], brokenBefore: string[], where: string): Failure | null {
  const failed = results.filter(({ ok, name }) => !ok && !brokenBefore.includes(name));
  if (failed.length === 0) return null;
  return {
    // Where the build is broken too, the tests say nothing about who is right.
    kind: failed.every(({ command }) => /\b(test|vitest|jest)\b/.test(command)) ? 'test' : 'build',
    gist: failed.map(({ command, gist }) => `${command}\n${gist}`).join('\n'),
    summary: `${failed.map(({ command }) => `"${command}"`).join(' and ')} failed ${where}.`,
    detail: failed.map(({ command, output }) => `$ ${command}\n${output}`).join('\n\n'),
  };
}
