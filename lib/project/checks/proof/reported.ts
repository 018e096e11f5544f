// What a runner has said of the tests of a trial.

import { isNamed } from '../../../core/rules/test-names.ts';
import { messageOf } from '../diagnostics/diagnose.ts';
import type { Results } from '../run-check.ts';

/** Each failed test with what it printed. */
export const failuresIn = ({ failedCases = [], complaints }: Results) =>
  failedCases.map(({ id, message }): [id: string, output: string] => {
    const told = complaints.find(({ test }) => test !== null && isNamed(id, test));
    return [id, message ?? (told ? messageOf(told) : '')];
  });

/**
 * Whether one of these tests has failed, and nothing more is to be learned of any. A test that fails before it has closed
 * its server or joined its thread keeps its runner alive after that.
 */
export function hasFailedAndReported(
  results: Results,
  awaited: string[],
  isOf = (id: string, one: string) => id === one,
): boolean {
  const failures = failuresIn(results).filter(([id]) => awaited.some((one) => isOf(id, one)));
  const ended = [...results.seen.passed, ...results.seen.skipped, ...failures.map(([id]) => id)];
  return (
    failures.length > 0 &&
    failures.every(([, output]) => output !== '') &&
    awaited.every((one) => ended.some((id) => isOf(id, one)))
  );
}
