import { say } from '../messages/index.ts';
import { Problem } from '../messages/problem.ts';
import type { Run } from './state/run.ts';

/** For what a user may do with a run only once no agent works on it. */
export function requireEnded(run: Run): void {
  if (!run.closed) throw new Problem(409, 'run_open', say.run.notEnded);
}
