import { join } from 'node:path';
import { againIfSlept } from '../machine/awake.ts';
import { english } from '../messages/index.ts';
import { shell } from '../processes/process.ts';
import { DOCS } from '../rules/paths.ts';
import type { Doing } from '../rules/state/job.ts';
import type { CheckResult, ProjectConfig } from '../rules/state/project.ts';
import type { Governed } from '../rules/workflow.ts';
import { runConfined } from '../sandbox/confined.ts';
import { diagnose } from './diagnostics/diagnose.ts';
import { cannotFail } from './exam/scripts.ts';
import type { Command } from './stacks/stack.ts';

export interface CheckContext {
  /** The run's id. */
  owner: string;
  subfolder: string;
  config: ProjectConfig;
  /** Whether the `build` script is one of the checks. */
  builds: boolean;
  /** A folder of the project that its checks don't get to see. */
  hidden: string | null;
  env?: Record<string, string>;
  timeoutMs: number;
  signal: AbortSignal;
  /** A check that ends is progress, also one whose result nobody is told. */
  onProgress(): void;
  onResult(result: CheckResult): void;
  onDoing(doing: Doing | null): void;
}

export const checkContextOf = ({ run, workflow }: Governed, signal: AbortSignal): CheckContext => ({
  owner: run.id,
  subfolder: run.subfolder ?? '',
  config: run.config ?? {},
  builds: workflow.startsApp,
  // A formatter or linter that the user set up knows nothing of Zeus's sections, and must not fail a task for them.
  hidden: workflow.makesProject ? null : DOCS,
  timeoutMs: run.settings.limits.checkMs,
  signal,
  onProgress() {},
  onResult() {},
  onDoing() {},
});

export const PASSED = { output: '', gist: '' };

/** `CI` turns test runners' watch modes off. Husky would set up hooks in the repository that the user shares. */
const CHECK_ENV = { CI: 'true', NO_COLOR: '1', HUSKY: '0' };

export async function runCheck(cwd: string, check: Command, context: CheckContext): Promise<CheckResult> {
  const { name, command, folder = '', definition = '' } = check;
  const { timeoutMs, signal } = context;
  context.onDoing({ what: name === 'install' ? name : 'check', command });
  const end = await againIfSlept(
    () => runConfined(shell(command), { cwd, env: { ...CHECK_ENV, ...context.env }, timeoutMs, signal }),
    ({ ok }) => !ok,
  );
  context.onDoing(null);
  context.onProgress();
  const output = `${end.output}\n(${english(end.how)})`.trim();
  const result = {
    name,
    command,
    ok: end.ok,
    provesLittle: check.provesLittle || cannotFail(definition),
    ...(end.ok ? PASSED : { isOfTests: check.runsTests, ...(await diagnose(join(cwd, folder), output)) }),
  };
  context.onResult(result);
  return result;
}
