// Each fault strikes one target, lasts for a while, and is then undone.
import { setTimeout as sleep } from 'node:timers/promises';
import { vi } from 'vitest';
import { LEASE_MS } from '../../lib/store/leases.ts';
import { dice } from './dice.ts';

const BRIEF = [200, 2500];
/** Long enough for the machine's jobs to be given to others. */
const LONG = [LEASE_MS + 1000, LEASE_MS + 4000];

/** A process that starts while the database is away exits, and is started again as its supervisor would. */
const reboot = (machine) => vi.waitFor(() => machine.isUp || machine.boot(), { timeout: 120_000, interval: 500 });

const kill = async (machine) => {
  await machine.kill();
  return () => reboot(machine);
};
const freeze = (machine) => {
  machine.freeze();
  return machine.wake;
};
const pull = (name) => (machine) => {
  machine.cables[name].pull();
  return machine.cables[name].plug;
};
const stopPostgres = (mode) => async (postgres) => {
  await postgres.stop(mode);
  return postgres.start;
};

/** By name: what it strikes, how, and the range of its duration in ms. */
export const FAULTS = {
  'SIGKILL of a worker': ['worker', kill, BRIEF],
  'SIGKILL of a server': ['server', kill, BRIEF],
  'SIGSTOP of a worker': ['worker', freeze, BRIEF],
  'SIGSTOP of a worker, past its leases': ['worker', freeze, LONG],
  'SIGSTOP of a server': ['server', freeze, [1000, LONG[1]]],
  'Postgres restart': ['postgres', stopPostgres('fast'), BRIEF],
  'Postgres crash': ['postgres', stopPostgres('immediate'), BRIEF],
  "a worker's database connections dropped": ['worker', pull('database'), BRIEF],
  "a server's database connections dropped": ['server', pull('database'), BRIEF],
  "a server's git connections dropped": ['server', pull('fleet'), BRIEF],
  "a worker's disk full": ['worker', (machine) => machine.fillDisk(), BRIEF],
  "a server's disk full": ['server', (machine) => machine.fillDisk(), BRIEF],
  'an agent floods its output': ['agent', (workload) => workload.misbehave('flood'), [0, 0]],
  'an agent leaves children behind': ['agent', (workload) => workload.misbehave('children'), [0, 0]],
};

/** Deals the faults like cards, so that every kind comes once before any comes again. */
export function schedule(seed, count) {
  const { between, shuffled } = dice(seed);
  const decks = Array.from({ length: Math.ceil(count / Object.keys(FAULTS).length) }, () =>
    shuffled(Object.keys(FAULTS)),
  );
  return decks
    .flat()
    .slice(0, count)
    .map((name) => ({ name, which: between(0, 5), lastsMs: between(...FAULTS[name][2]), afterMs: between(0, 2500) }));
}

/** Two faults are under way at a time. One whose target is still struck waits for it. */
export async function inject(faults, targets, onStrike) {
  const [left, struck] = [[...faults], new Map()];
  async function lane() {
    for (let fault = left.shift(); fault; fault = left.shift()) {
      const [kind, strike] = FAULTS[fault.name];
      const target = targets[kind][fault.which % targets[kind].length];
      const over = Promise.resolve(struck.get(target)).then(async () => {
        await sleep(fault.afterMs);
        if (target.isUp === false) throw new Error(`${target.name} has exited by itself.`);
        const undo = await strike(target);
        onStrike(fault, target);
        await sleep(fault.lastsMs);
        await undo?.();
      });
      struck.set(target, over);
      await over;
    }
  }
  await Promise.all([lane(), lane()]);
}
