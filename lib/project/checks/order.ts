// Which of a round's checks are tests, and their order. Both follow from the commands alone, so that a base and the
// work on it have the same.

import { stepsOf } from './scripts/shell.ts';
import { isTestRunner, onlyReads } from './sources/recognise.ts';
import type { Command } from './stacks/stack.ts';

export function consistsOf({ command, script = command }: Command, isWanted: (step: string) => boolean): boolean {
  const steps = stepsOf(script)?.filter((step) => !step.startsWith('cd ')) ?? [];
  return steps.length > 0 && steps.every(isWanted);
}

/** Those that run tests, or else all that prove anything. */
export function testChecksOf(commands: Command[]): Command[] {
  const real = commands.filter(({ provesLittle }) => !provesLittle);
  return real.some(({ runsTests }) => runsTests)
    ? real.filter(({ runsTests, name }) => runsTests || name === 'verify')
    : real;
}

/**
 * Groups of checks, of which each runs side by side. Linters go before the tests, and together. Tests run alone, as
 * they write files that a linter would read. Any other check may make what later ones need, so none goes past it.
 */
export function inGroups(checks: Command[], cores: number): Command[][] {
  const [groups, linters, tests]: [Command[][], Command[], Command[]] = [[], [], []];
  function flush(): void {
    while (linters.length > 0) groups.push(linters.splice(0, cores));
    groups.push(...tests.splice(0).map((test) => [test]));
  }
  for (const check of checks) {
    if (consistsOf(check, onlyReads)) linters.push(check);
    else tests.push(check);
    if (!consistsOf(check, (step) => onlyReads(step) || isTestRunner(step))) flush();
  }
  flush();
  return groups;
}
