import type { Message } from '../messages/message.ts';
import { standingOf, workingChecks } from './checks.ts';
import { claimsOf } from './claims.ts';
import { decisiveTasks } from './result.ts';
import type { DOUBTS, Doubt, Proof, STRENGTHS } from './state/proof.ts';
import type { Run } from './state/run.ts';
import type { Task } from './state/task.ts';

/** Stands for the scenarios that belong to no feature. */
export const OTHER = 'other';

export interface Evidence {
  feature: Message;
  strength: (typeof STRENGTHS)[number];
  /** Ids of scenarios, or the commands of checks. */
  by: string[];
  doubts: { doubt: (typeof DOUBTS)[number]; scenario: string | null }[];

  /** The row rests on what a model saw, and on nothing that Zeus measured. */
  isJudgement?: boolean;
  isRefactoring?: boolean;
  isPlayed?: boolean;
  /** For a claim of a task: its key, and the tests that prove the claim or were meant to. */
  task?: string;
  tests?: string[];
  /** What the trials have shown of the task as a whole. It stands in the last of the task's rows. */
  proof?: Omit<Proof, 'claims' | 'unclaimed'>;
}

export const because = (doubt: (typeof DOUBTS)[number]) => [{ doubt, scenario: null }];

const hasRemarks = ({ passedBefore, unnoticed, coarse, untried, untestable }: Proof) =>
  passedBefore.length + unnoticed.length + coarse.length + untried > 0 || untestable !== undefined;

/** Where there is nothing to serve, each claim of a task is a row, and the project's own tests are its evidence. */
export function evidenceOfTask(run: Run, task: Task): Evidence[] {
  const { key, title: feature, status, verify, testGuard } = task;
  const { proof } = task.evidence;
  const whole = (strength: Evidence['strength'], doubt: Doubt, by: string[] = []) => [
    { feature, task: key, strength, by, doubts: because(doubt) },
  ];
  if (status !== 'completed') return whole('missing', 'not_landed');
  const { checks: all } = run.project;
  const waived = testGuard.waived?.filter((command) => !all.some((check) => check.command === command)) ?? [];
  const failed = [...all.flatMap((check) => (standingOf(run, check) === 'failed' ? check.command : [])), ...waived];
  if (failed.length > 0) return whole('contradicted', 'check_fails', failed);
  const claims = claimsOf(task);
  const checks = workingChecks(run).filter(
    ({ provesLittle }) =>
      !provesLittle ||
      (task.spec.type === 'check' && !verify) ||
      claims.every(({ strength }) => strength === 'needs_no_test'),
  );
  const by = [...new Set([...checks.map(({ command }) => command), ...(verify ? [verify] : [])])];
  if (by.length === 0 && !claims.every(({ isJudgement, isPlayed }) => isJudgement || isPlayed))
    return whole('missing', 'no_checks');
  return claims.map(({ quote, doubt, ...claim }, index) => ({
    ...{ ...claim, by, task: key },
    feature: quote ?? feature,
    doubts: doubt ? because(doubt) : [],
    proof: index === claims.length - 1 && proof && hasRemarks(proof) ? proof : undefined,
  }));
}

export const evidenceOfTasks = (run: Run) => decisiveTasks(run).flatMap((task) => evidenceOfTask(run, task));

/** The proof of a task that merges another run's work: that run's rows, no stronger than they were there. */
export function inheritedProof(rows: Evidence[]): Proof {
  const claims = rows.map(({ feature, strength, doubts, tests, by, isJudgement, isRefactoring, isPlayed }) => ({
    ...{ quote: feature, strength, isJudgement, isRefactoring, isPlayed },
    doubt: doubts[0]?.doubt,
    tests: tests ?? by,
  }));
  const proofs = rows.flatMap(({ proof }) => proof ?? []);
  return {
    claims: claims.length > 0 ? claims : [{ quote: null, strength: 'weak', doubt: 'not_measured', tests: [] }],
    passedBefore: proofs.flatMap(({ passedBefore }) => passedBefore),
    unnoticed: proofs.flatMap(({ unnoticed }) => unnoticed),
    untried: proofs.reduce((sum, { untried }) => sum + untried, 0),
    coarse: proofs.flatMap(({ coarse }) => coarse),
    unclaimed: [],
  };
}
