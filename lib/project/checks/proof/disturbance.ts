// Signs that a test has failed for a cause other than the code. They only call for another run, which decides.

import { PORT_TAKEN } from '../../../system/processes/ports.ts';
import type { Trial } from './trials.ts';

/** What a test prints when the machine is busy or full, a server is not its own, or its data is there already. */
const MAY_BE_OUTSIDE =
  /timed out|time-?out (of|exceeded)|exceeded time-?out|Timeout(Error|Exception|Expired)|deadline exceeded|ECONN(REFUSED|RESET)|connection (refused|reset)|is locked|EEXIST|already exists|duplicate key|UNIQUE constraint|no space left|too many open files|out of ?memory/i;

export const meetsTakenPort = ({ failed, tail }: Trial) =>
  [tail, ...failed.values()].some((text) => PORT_TAKEN.test(text));

/** `expected` are the tests that pass when nothing is wrong. */
export function mayBeDisturbed(trial: Trial, expected: Iterable<string>): boolean {
  const lost = [...expected].filter((id) => !trial.passed.has(id));
  return (
    (lost.length > 0 && meetsTakenPort(trial)) || lost.some((id) => MAY_BE_OUTSIDE.test(trial.failed.get(id) ?? ''))
  );
}
