import { existsSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { orMissing } from '../problem.ts';
import type { CheckResult, ProjectConfig, ProjectFacts } from '../rules/run.ts';
import type { Failure } from '../rules/task.ts';
import { diagnose } from './diagnostics/diagnose.ts';
import { gitPaths } from './git.ts';
import { type Command, detectNodeStack, type Stack } from './node-stack.ts';
import { BrokenManifest } from './packages.ts';
import { copiedInto } from './private-files.ts';
import { runProcess, shell } from './process.ts';
import type { Worktree } from './worktree-list.ts';

export interface CheckContext {
  subfolder: string;
  config: ProjectConfig;
  /** Whether the `build` script is one of the checks. */
  builds: boolean;
  /** A folder of the project that its checks don't get to see. */
  hidden: string | null;
  timeoutMs: number;
  signal: AbortSignal;
  onResult(result: CheckResult): void;
}

/** `CI` turns test runners' watch modes off. Husky would set up hooks in the repository that the user shares. */
const CHECK_ENV = { CI: 'true', NO_COLOR: '1', HUSKY: '0' };

export async function runCheck(cwd: string, check: Command, context: CheckContext): Promise<CheckResult> {
  const { name, command, folder = '' } = check;
  const { timeoutMs, signal } = context;
  const end = await runProcess(shell(command), { cwd, env: CHECK_ENV, timeoutMs, signal });
  const output = `${end.output}\n(${end.how})`.trim();
  const result = { name, command, ok: end.ok, ...(end.ok ? PASSED : await diagnose(join(cwd, folder), output)) };
  context.onResult(result);
  return result;
}

const PASSED = { output: '', gist: '' };
const installNote = ({ admin }: Worktree) => join(admin, 'zeus-installed');

export const forgetInstall = (worktree: Worktree) => rm(installNote(worktree), { force: true });

/** Installs only when this worktree's last install was of something else. Null when there is nothing to install. */
async function install(worktree: Worktree, stack: Stack, context: CheckContext): Promise<CheckResult | null> {
  const cwd = join(worktree.path, context.subfolder);
  if (!stack.install) {
    await forgetInstall(worktree);
    await rm(join(cwd, 'node_modules'), { recursive: true, force: true });
    return null;
  }
  const { command, fingerprint, root, refresh } = stack.install;
  const [installed, generates] = ((await readFile(installNote(worktree), 'utf8').catch(orMissing)) ?? '').split(' ');
  if (fingerprint && installed === fingerprint && existsSync(join(root, 'node_modules'))) {
    const refreshed =
      refresh && generates && (await runCheck(cwd, { name: 'install', command: refresh.command }, context));
    return refreshed && !refreshed.ok ? refreshed : { name: 'install', command, ok: true, ...PASSED };
  }
  await forgetInstall(worktree);
  const result = await runCheck(cwd, { name: 'install', command }, context);
  if (!result.ok || !fingerprint) return result;
  const mustRepeat = refresh && (refresh.generates || (await hasGeneratedFiles(worktree)));
  await writeFile(installNote(worktree), mustRepeat ? `${fingerprint} generates` : fingerprint);
  return result;
}

/** Ignored files outside `node_modules`, which the next checkout removes. */
async function hasGeneratedFiles(worktree: Worktree): Promise<boolean> {
  const listing = [
    'ls-files',
    '--others',
    '--ignored',
    '--exclude-standard',
    '-z',
    '--',
    ':(glob,exclude)**/node_modules/**',
  ];
  const copied = await copiedInto(worktree);
  return (await gitPaths(worktree.path, listing)).some((path) => !copied.has(path));
}

/** What is detected in a checkout whose top is `top`, unless the project's configuration says otherwise. */
export async function stackIn(
  top: string,
  { subfolder, config, builds }: Pick<CheckContext, 'subfolder' | 'config' | 'builds'>,
): Promise<Stack> {
  const root = join(top, subfolder);
  const detected = await detectNodeStack(root, top);
  return {
    install: config.install ? { command: config.install, fingerprint: null, root, refresh: null } : detected.install,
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
  if (!usable || !verify) return { facts, results: checks };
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
