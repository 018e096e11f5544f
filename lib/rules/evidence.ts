import type { Message } from '../messages/message.ts';
import { plannedTasks } from './run.ts';
import type { Run } from './state/run.ts';
import type { Task } from './state/task.ts';

/** Stands for the scenarios that belong to no feature. */
export const OTHER = 'other';

export const STRENGTHS = ['proved', 'weak', 'missing', 'contradicted'] as const;
/** Why a row is not proved. */
export const DOUBTS = [
  ...['failed', 'weak', 'skipped', 'missing', 'flaky', 'faults'],
  ...['no_scenario', 'left_out', 'not_run', 'not_landed', 'check_fails', 'no_checks', 'no_own_test'],
] as const;

export interface Evidence {
  feature: Message;
  strength: (typeof STRENGTHS)[number];
  /** Ids of scenarios, or the commands of checks. */
  by: string[];
  doubts: { doubt: (typeof DOUBTS)[number]; scenario: string | null }[];
}

export const because = (doubt: (typeof DOUBTS)[number]) => [{ doubt, scenario: null }];

/** Where there is nothing to serve, a task is a feature, and the project's own tests are its evidence. */
function ofTask({ project }: Run, { title: feature, status, verify, exam: { hasTests } }: Task): Evidence {
  if (status !== 'completed') return { feature, strength: 'missing', by: [], doubts: because('not_landed') };
  const failed = project.checks.filter(({ ok }) => !ok).map(({ command }) => command);
  if (failed.length > 0) return { feature, strength: 'contradicted', by: failed, doubts: because('check_fails') };
  const checks = project.checks.filter(({ name, provesLittle }) => name !== 'install' && !provesLittle);
  const by = [...new Set([...checks.map(({ command }) => command), ...(verify ? [verify] : [])])];
  if (by.length === 0) return { feature, strength: 'missing', by, doubts: because('no_checks') };
  const isOwn = hasTests || verify;
  return { feature, strength: isOwn ? 'proved' : 'weak', by, doubts: isOwn ? [] : because('no_own_test') };
}

export const evidenceOfTasks = (run: Run) => plannedTasks(run).map((task) => ofTask(run, task));
