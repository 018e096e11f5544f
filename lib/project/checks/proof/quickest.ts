// A project may run the same tests in several checks: with Maven and Gradle, or with and without coverage.

import { hasName } from '../../../core/rules/test-names.ts';
import type { Seen } from '../results/seen.ts';
import type { Command } from '../stacks/stack.ts';
import type { TestFile } from './change.ts';

/** How long each check took, by its name. */
export type Times = Record<string, number>;

export const timesOf = (results: { name: string; ms?: number }[]): Times =>
  Object.fromEntries(results.map(({ name, ms = 0 }) => [name, ms]));

export const totalOf = (times: Times) => Object.values(times).reduce((all, ms) => all + ms, 0);

/** Leaves out each check that has passed some of the files' tests, all of which a quicker one has passed too. */
export function withoutSlowerTwins(checks: Command[], files: TestFile[], now: Map<string, Seen>, times: Times) {
  const tests = files.flatMap((file) => file.tests);
  const runs = checks.map((check) => {
    const ids = now.get(check.name)?.passed ?? [];
    const passed = tests.filter(({ name }) => ids.some((id) => hasName(id, name)));
    return { check, passed, ms: times[check.name] ?? Infinity };
  });
  const isNeedless = ({ passed, ms }: (typeof runs)[number]) =>
    passed.length > 0 && runs.some((other) => other.ms < ms && passed.every((test) => other.passed.includes(test)));
  return runs.filter((run) => !isNeedless(run)).map(({ check }) => check);
}
