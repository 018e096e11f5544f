import type { JobResults } from '../../lib/core/rules/jobs.ts';
import type { Run } from '../../lib/core/rules/state/run.ts';
import { givesVerdict } from '../../lib/core/rules/variants.ts';
import { awaitTurn } from '../../lib/integrations/pulls/follow-up.ts';
import { publishAtEnd } from '../../lib/integrations/pulls/publish.ts';
import { kindOf } from '../../lib/kinds/index.ts';
import { ownTask } from '../../lib/shared/jobs/context.ts';
import type { WorkerContext } from '../context.ts';
import { check } from './check.ts';
import { adoptWinner } from './contest/adopt-winner.ts';
import { cross } from './contest/cross.ts';
import { apply, close, report } from './finish.ts';
import { land } from './landing/land.ts';
import { tryOfferedTests } from './proof/try-tests.ts';
import { saveChecks } from './save-checks.ts';
import { handOver, takeBack } from './takeover.ts';
import { turn } from './turn.ts';
import { verify } from './verification/verify.ts';

const OWN: { [K in keyof JobResults]?: (context: WorkerContext) => Promise<JobResults[K]> } = {
  turn,
  check: (context) => (givesVerdict(ownTask(context)) ? verify : check)(context),
  try_tests: tryOfferedTests,
  land,
  cross,
  adopt_winner: adoptWinner,
  hand_over: handOver,
  take_back: takeBack,
  await_turn: ({ engine, run, signal }) => awaitTurn(engine, run, signal),
  publish: ({ engine, run }) => publishAtEnd(engine, run),
  apply,
  report,
  close,
  save_checks: saveChecks,
};

export function handlerOf(run: Run, kind: string): (context: WorkerContext) => Promise<unknown> {
  const handler = OWN[kind as keyof JobResults] ?? kindOf(run).work.jobs[kind];
  if (!handler) throw new Error(`A ${run.kind} run has no ${kind} job.`);
  return handler;
}
