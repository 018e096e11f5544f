import { join } from 'node:path';
import type { CheckResult, ProjectConfig } from '../rules/run.ts';
import { diagnose } from './diagnostics/diagnose.ts';
import type { Command } from './node-stack.ts';
import { runProcess, shell } from './process.ts';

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

export const PASSED = { output: '', gist: '' };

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
