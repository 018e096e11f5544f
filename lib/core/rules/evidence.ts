import type { Message } from '../messages/message.ts';
import { standingOf, workingChecks } from './checks.ts';
import { decisiveTasks } from './result.ts';
import type { Proof } from './state/attempt.ts';
import type { Run } from './state/run.ts';
import type { Task } from './state/task.ts';

/** Stands for the scenarios that belong to no feature. */
export const OTHER = 'other';

export const STRENGTHS = ['proved', 'weak', 'missing', 'contradicted'] as const;
/** Why a row is not proved. */
export const DOUBTS = [
  ...['failed', 'weak', 'skipped', 'missing', 'flaky', 'faults'],
  ...['no_scenario', 'left_out', 'not_run', 'not_landed', 'check_fails', 'no_checks', 'no_own_test', 'passes_before'],
  ...['not_judged', 'finding_open', 'data_lost', 'data_unseen'],
] as const;

export interface Evidence {
  feature: Message;
  strength: (typeof STRENGTHS)[number];
  /** Ids of scenarios, or the commands of checks. */
  by: string[];
  doubts: { doubt: (typeof DOUBTS)[number]; scenario: string | null }[];

  /** The row rests on what a model saw, and on nothing that Zeus measured. */
  isJudgement?: boolean;
  proof?: Proof;
  isRefactoring?: boolean;
}

export const because = (doubt: (typeof DOUBTS)[number]) => [{ doubt, scenario: null }];

/** Where there is nothing to serve, a task is a feature, and the project's own tests are its evidence. */
function ofTask(run: Run, task: Task): Evidence {
  const { title: feature, status, verify, testGuard } = task;
  if (status !== 'completed') return { feature, strength: 'missing', by: [], doubts: because('not_landed') };
  const { checks: all } = run.project;
  const waived = testGuard.waived?.filter((command) => !all.some((check) => check.command === command)) ?? [];
  const failed = [...all.flatMap((check) => (standingOf(run, check) === 'failed' ? check.command : [])), ...waived];
  if (failed.length > 0) return { feature, strength: 'contradicted', by: failed, doubts: because('check_fails') };
  const checks = workingChecks(run).filter(
    ({ provesLittle }) => !provesLittle || (task.spec.type === 'check' && !verify),
  );
  const by = [...new Set([...checks.map(({ command }) => command), ...(verify ? [verify] : [])])];
  if (by.length === 0) return { feature, strength: 'missing', by, doubts: because('no_checks') };
  const doubt = doubtAbout(task);
  const { proof, isRefactoring } = testGuard;
  return {
    feature,
    strength: doubt ? 'weak' : 'proved',
    by,
    doubts: doubt ? because(doubt) : [],
    proof,
    isRefactoring,
  };
}

function doubtAbout({ verify, spec, testGuard: { proof, hasTests, isRefactoring, diff, flaky } }: Task) {
  if (spec.type === 'merge' || (isRefactoring && !diff)) return null;
  if (!proof) return hasTests || verify || spec.type === 'check' ? null : 'no_own_test';
  if (proof.failedBefore.length === 0) return 'passes_before';
  return proof.failedBefore.every((test) => flaky?.includes(test)) ? 'flaky' : null;
}

export const evidenceOfTasks = (run: Run) => decisiveTasks(run).map((task) => ofTask(run, task));
