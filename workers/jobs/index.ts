import { kindOf } from '../../lib/kinds/index.ts';
import { publishAtEnd } from '../../lib/pulls/publish.ts';
import type { JobKind, JobResults } from '../../lib/rules/jobs.ts';
import type { Run } from '../../lib/rules/state/run.ts';
import type { WorkerContext } from '../context.ts';
import { check } from './check.ts';
import { cross } from './contest/cross.ts';
import { crown } from './contest/crown.ts';
import { apply, close, report } from './finish.ts';
import { land } from './landing/land.ts';
import { saveChecks } from './save-checks.ts';
import { turn } from './turn.ts';

const OWN: { [K in JobKind]?: (context: WorkerContext) => Promise<JobResults[K]> } = {
  turn,
  check,
  land,
  cross,
  crown,
  publish: ({ engine, run }) => publishAtEnd(engine, run),
  apply,
  report,
  close,
  save_checks: saveChecks,
};

export function handlerOf(run: Run, kind: JobKind): (context: WorkerContext) => Promise<JobResults[JobKind]> {
  const handler = OWN[kind] ?? kindOf(run).work.jobs[kind];
  if (!handler) throw new Error(`A ${run.kind} run has no ${kind} job.`);
  return handler;
}
