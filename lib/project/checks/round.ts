// Runs a round of checks, with new services.

import { availableParallelism } from 'node:os';
import { withEnvironment } from './environment/enter.ts';
import { BARE } from './environment/environment.ts';
import { runSetup } from './environment/run-setup.ts';
import { firstRunning } from './first-running.ts';
import { Leftovers } from './leftovers.ts';
import { inGroups, testChecksOf } from './order.ts';
import { type CheckContext, type Outcome, runCheck } from './run-check.ts';
import type { Stack } from './stacks/detect.ts';
import type { Command } from './stacks/stack.ts';

/** Whether these results make it needless to run the checks that are `left`. */
export type IsEnough = (results: Outcome[], left: Command[]) => Promise<boolean>;

async function sideBySide(cwd: string, checks: Command[], context: CheckContext): Promise<Outcome[]> {
  const onDoingOf = firstRunning((doing) => context.onDoing(doing));
  const ends = await Promise.allSettled(
    checks.map((check, index) => runCheck(cwd, check, { ...context, onDoing: onDoingOf(index) })),
  );
  return Promise.all(ends.map((end) => (end.status === 'fulfilled' ? end.value : Promise.reject(end.reason))));
}

/** The results are in the order of `checks`. */
export async function runRound(
  cwd: string,
  stack: Stack | null,
  checks: Command[],
  given: CheckContext,
  isEnough?: IsEnough,
) {
  if (checks.length === 0) return { unprepared: [], results: [] };
  const environment = stack?.environment ?? BARE;
  return withEnvironment(environment, 'checks', given, async (entered) => {
    const unprepared = await runSetup(cwd, environment, 'round', entered, given);
    const context = { ...given, sandbox: entered.sandbox };
    const migrated: Outcome[] = [];
    for (const { migrate, folder } of (entered.services.some(({ isAddressed }) => isAddressed) && stack?.parts) || []) {
      const name = `migrate ${folder}`.trim();
      if (migrate) migrated.push(await runCheck(cwd, { name, command: migrate, provesLittle: true }, context));
    }

    // Another job's addresses could be the user's own on a shared network.
    const own = checks.map((check) => (entered.sandbox.network ? check : { ...check, variables: {} }));
    const ran = new Map<Command | undefined, Outcome>();
    const leftovers = new Leftovers(cwd);
    // Where no check is known to run tests, the earlier ones may build what the last one needs.
    const tests = own.some(({ runsTests }) => runsTests) ? testChecksOf(own) : testChecksOf(own).slice(-1);
    for (const group of inGroups(own, availableParallelism())) {
      const runGroup = () => sideBySide(cwd, group, context);
      const results = await (group.some((check) => tests.includes(check)) ? leftovers.watch(runGroup) : runGroup());
      for (const [index, outcome] of results.entries()) ran.set(group[index], outcome);
      const left = own.filter((check) => !ran.has(check));
      if (await isEnough?.(results, left)) break;
    }
    // Not earlier, since a later check may read what the tests have written.
    await leftovers.remove();
    return { unprepared, results: [...migrated, ...own.flatMap((check) => ran.get(check) ?? [])] };
  });
}

export const runChecks = async (...round: Parameters<typeof runRound>) => (await runRound(...round)).results;
