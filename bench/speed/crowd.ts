// Many runs at once on a Postgres server. The agents take no time, so the time is Zeus's own cost.
import { msOf, repeat, spread } from '../support/figures.ts';
import { carryOut, numbered, requestFor } from '../support/runs.ts';
import { withDatabaseServer, withZeus, type Zeus } from '../support/zeus.ts';

const [TASKS, REPEATS] = [2, 3];

async function msPerTask(zeus: Zeus, runs: number): Promise<number> {
  const requests = numbered(runs).map(() => requestFor(numbered(TASKS).map((key) => ({ key }))));
  return (await msOf(() => Promise.all(requests.map((request) => carryOut(zeus, request))))) / (runs * TASKS);
}

async function measure(zeus: Zeus): Promise<void> {
  await msPerTask(zeus, 10);
  const pairs = await repeat(REPEATS, async () => ({
    few: await msPerTask(zeus, 10),
    many: await msPerTask(zeus, 100),
  }));
  console.log(
    `10 runs: ${spread(
      pairs.map(({ few }) => few),
      0,
    )} ms for each task`,
  );
  console.log(
    `100 runs: ${spread(
      pairs.map(({ many }) => many),
      0,
    )} ms for each task; all finished`,
  );
  console.log(`Ratio: ${spread(pairs.map(({ few, many }) => many / few))}`);
}

export const crowd = () => withDatabaseServer((ZEUS_DATABASE_URL) => withZeus(measure, { ZEUS_DATABASE_URL }));
