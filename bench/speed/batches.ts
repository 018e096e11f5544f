// Eight tasks that finish together, in a project whose check takes 3 s.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repeat, spread } from '../support/figures.ts';
import { carryOut, numbered, requestFor } from '../support/runs.ts';
import { newFolder, withZeus, type Zeus } from '../support/zeus.ts';

const [TASKS, REPEATS] = [8, 3];

async function secondsToLand(zeus: Zeus, limits: object): Promise<number> {
  const arrived = join(newFolder(), 'arrived');
  const script = `date +%s%3N >>${arrived}; until [ $(wc -l <${arrived}) = ${TASKS} ]; do sleep 0.05; done`;
  const base = { key: 'base', script: `echo '{"scripts": {"test": "sleep 3"}}' >package.json` };
  const tasks = [base, ...numbered(TASKS).map((key) => ({ key, dependsOn: ['base'], script }))];
  const { timesOf } = await carryOut(zeus, { ...requestFor(tasks), concurrency: TASKS, limits });
  const finished = Math.max(...readFileSync(arrived, 'utf8').split('\n').map(Number));
  return (Math.max(...timesOf((event) => event.type === 'task' && event.status === 'completed')) - finished) / 1000;
}

export const batches = () =>
  withZeus(async (zeus) => {
    const pairs = await repeat(REPEATS, async () => ({
      together: await secondsToLand(zeus, {}),
      single: await secondsToLand(zeus, { landingBatch: 1 }),
    }));
    console.log(
      `As a batch: ${spread(
        pairs.map(({ together }) => together),
        1,
      )} s`,
    );
    console.log(
      `One by one: ${spread(
        pairs.map(({ single }) => single),
        1,
      )} s`,
    );
    console.log(`Ratio: ${spread(pairs.map(({ together, single }) => together / single))}`);
  });
