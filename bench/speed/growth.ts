// What grows faster than the work: with the tasks of a run, and with the runs of a day.
import { openDatabase } from '../../lib/service/store/database.ts';
import { median, msOf, repeat, spread } from '../support/figures.ts';
import { agentThat, committed, milestoneIn, plannedRepository } from '../support/repositories.ts';
import { carryOut, numbered, writeFiles } from '../support/runs.ts';
import { copyRun } from '../support/stored-runs.ts';
import { newFolder, withZeus } from '../support/zeus.ts';

const REPEATS = 3;

export const longRuns = () =>
  withZeus(async (zeus) => {
    const msPerTask = async (tasks: number) => {
      const request = milestoneIn(committed(plannedRepository(tasks, 'true')), false);
      return (await msOf(() => carryOut(zeus, request))) / tasks;
    };
    await msPerTask(20);
    const pairs = await repeat(REPEATS, async () => [await msPerTask(20), await msPerTask(200)] as const);
    const [few, many] = [pairs.map(([one]) => one), pairs.map(([, one]) => one)];
    console.log(`For each of 20 tasks ${spread(few, 0)} ms, of 200 ${spread(many, 0)} ms`);
    console.log(`Ratio: ${spread(pairs.map(([one, other]) => other / one))}`);
  });

const RUNS_PER_REPOSITORY = 5;

/** Five changes at once in each repository, with review, tests and proof. Returns the time for each. */
async function msPerChange(repositories: number, stored: number): Promise<number[]> {
  const ZEUS_HOME = newFolder();
  const newRepository = () =>
    committed(
      writeFiles({
        'zeus.config.json': JSON.stringify({ check: 'node --test' }),
        'first.test.js': "require('node:test')('first', () => {});\n",
      }),
    );
  const changeIn = (dir: string, name: string) => ({
    ...{ kind: 'change', dir, description: `Add ${name}` },
    ...{ agent: 'command', agentCommand: agentThat() },
  });
  await withZeus((zeus) => carryOut(zeus, changeIn(newRepository(), 'one')), { ZEUS_HOME });
  const db = await openDatabase(ZEUS_HOME, undefined);
  await copyRun(db, stored - 1).finally(db.close);
  return withZeus(
    async (zeus) => {
      await carryOut(zeus, changeIn(newRepository(), 'one'));
      return repeat(REPEATS, async () => {
        const requests = numbered(repositories)
          .map(newRepository)
          .flatMap((dir) => numbered(RUNS_PER_REPOSITORY).map((name) => changeIn(dir, name)));
        return (await msOf(() => Promise.all(requests.map((request) => carryOut(zeus, request))))) / requests.length;
      });
    },
    { ZEUS_HOME },
  );
}

export async function busyDay(): Promise<void> {
  const [usual, busy] = [await msPerChange(1, 500), await msPerChange(10, 5000)];
  console.log(`For each of 5 changes at once, with 500 runs stored: ${spread(usual, 0)} ms`);
  console.log(`Of 50, with 5,000 stored: ${spread(busy, 0)} ms, ${(median(busy) / median(usual)).toFixed(2)}×`);
}
