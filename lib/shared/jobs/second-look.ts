// How a check that has failed on some work is tried again, to find out whether the work is to blame.

import { failAlike, runAlone } from '../../project/checks/alone.ts';
import type { SecondLook } from '../../project/checks/blame.ts';
import { planChecks } from '../../project/checks/checks.ts';
import type { Workbench } from '../../project/checks/proof/trials.ts';
import type { Seen } from '../../project/checks/results/seen.ts';
import { runChecks } from '../../project/checks/round.ts';
import { because, type Outcome } from '../../project/checks/run-check.ts';
import type { Command } from '../../project/checks/stacks/stack.ts';
import { withWorktree } from '../../system/git/worktrees.ts';
import { type Checking, checkContext } from './context.ts';
import { measureOf, quietly } from './measures.ts';

interface Failed {
  check: Command;
  outcome: Outcome;
  base: string;
  /** What the check showed there. */
  before: Seen | undefined;
}

export function secondLook(context: Checking, bench: Workbench, { check, outcome, base, before }: Failed): SecondLook {
  const atBase = because('base', quietly(context));
  const onBase = <T>(use: (bench: Workbench) => Promise<T>) =>
    withWorktree(context.pool, 'clean', base, async (worktree) =>
      use({ worktree, ...(await planChecks(worktree, null, atBase)) }),
    );
  const own = (outcomes: Outcome[]) => outcomes.filter(({ name }) => name === check.name);

  return {
    async alone(ids) {
      const onWork = own(await runAlone(bench, ids, because('alone', checkContext(context))));
      if (!failAlike(ids, outcome, onWork)) return false;
      const old = ids.filter((id) => before?.passed.includes(id));
      if (old.length === 0) return true;
      const [there] = own(await onBase((clean) => runAlone(clean, old, atBase)));
      return old.every((id) => there?.seen.passed.includes(id) && !there.failedCases?.some((one) => one.id === id));
    },
    onWork: async () =>
      (await runChecks(bench.cwd, bench.stack, [check], because('again', checkContext(context)))).at(-1),
    onBase: () =>
      onBase(async ({ cwd, stack, commands }) => {
        const same = check.isPartial ? [check] : commands.filter(({ name }) => name === check.name);
        return measureOf(await runChecks(cwd, stack, same, atBase)).get(check.name);
      }),
  };
}
