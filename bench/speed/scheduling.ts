// The implementation phase against its lower bound, on seeded plans.
import { chainLengths } from '../../lib/core/rules/graph.ts';
import { repeat, seeded, spread, sum } from '../support/figures.ts';
import { carryOut, numbered, requestFor } from '../support/runs.ts';
import { withZeus, type Zeus } from '../support/zeus.ts';

const [TASKS, SLOTS, MEDIAN_S, SIGMA, PLANS] = [24, 4, 5, 0.5, 5];

/** Each task has up to two dependencies, and a log-normal duration. */
function planOf(seed: number) {
  const random = seeded(seed);
  const normal = () => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  const [keys, chains] = [numbered(TASKS), new Map<string, number>()];
  const tasks = keys.map((key, index) => {
    const picks = Array.from({ length: Math.floor(3 * random()) }, () => Math.floor(index * random()));
    const dependsOn = keys.filter((_, other) => other < index && picks.includes(other));
    const seconds = MEDIAN_S * Math.exp(SIGMA * normal());
    chains.set(key, seconds + Math.max(0, ...dependsOn.map((other) => chains.get(other) ?? 0)));
    return { key, dependsOn, seconds, script: `sleep ${seconds.toFixed(3)}` };
  });
  return { tasks, bound: Math.max(...chains.values(), sum(tasks.map(({ seconds }) => seconds)) / SLOTS) };
}

/** The same order of starts with no cost of Zeus's own. It is above 1, because nobody knows a task's duration. */
function withoutCost(seed: number): number {
  const { tasks, bound } = planOf(seed);
  const chains = chainLengths(tasks);
  const queue = tasks.toSorted((a, b) => (chains.get(b.key) ?? 0) - (chains.get(a.key) ?? 0));
  const ends = new Map<string, number>();
  const running = (now: number) => [...ends.values()].filter((end) => end > now);
  for (let now = 0; ends.size < TASKS; now = Math.min(...running(now)))
    for (const { key, dependsOn, seconds } of queue) {
      const isReady = !ends.has(key) && dependsOn.every((other) => (ends.get(other) ?? Infinity) <= now);
      if (isReady && running(now).length < SLOTS) ends.set(key, now + seconds);
    }
  return Math.max(...ends.values()) / bound;
}

async function ratio(zeus: Zeus, seed: number, options: object): Promise<number> {
  const { tasks, bound } = planOf(seed);
  const { timesOf } = await carryOut(zeus, { ...requestFor(tasks), concurrency: SLOTS, ...options });
  const [began = 0, ended = 0] = timesOf((event) => event.type === 'phase' && event.phase === 'implementation');
  return (ended - began) / 1000 / bound;
}

export const scheduling = () =>
  withZeus(async (zeus) => {
    console.log(`Over the lower bound: ${spread(await repeat(PLANS, (seed) => ratio(zeus, seed, {})))}`);
    console.log(`The same order at no cost: ${spread(Array.from({ length: PLANS }, (_, seed) => withoutCost(seed)))}`);
    // These mostly sleep, so they run beside the others.
    const serial = Promise.all(Array.from({ length: PLANS }, (_, seed) => ratio(zeus, seed, { concurrency: 1 })));
    console.log(`With --layers: ${spread(await repeat(PLANS, (seed) => ratio(zeus, seed, { layers: true })))}`);
    console.log(`One at a time: ${spread(await serial)}`);
  });
