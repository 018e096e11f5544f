// What the readers of tests' results share.

export interface Case {
  /** Its suites and its name. Several tests may have the same. */
  id: string;
  status: 'passed' | 'failed' | 'skipped';
  /** Of a failure, where the runner's report has one. */
  message?: string;
}

export type CaseReader = (output: string) => Case[];

export const idOf = (...parts: (string | undefined)[]) => parts.filter(Boolean).join(' > ');

/** Reads a test from each match of a pattern with the groups `id` and `word`. */
export const listed =
  (pattern: RegExp, passed: RegExp, skipped: RegExp): CaseReader =>
  (output) =>
    [...output.matchAll(pattern)].map(({ groups: { id = '', word = '' } = {} }) => ({
      id,
      status: passed.test(word) ? 'passed' : skipped.test(word) ? 'skipped' : 'failed',
    }));
