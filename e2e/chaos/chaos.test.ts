import { writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFailed, test } from 'vitest';
import { landings, ownFleet, server, worker } from '../support/fleet/fleet.ts';
import { git } from '../support/sandbox.ts';
import { FAULTS, inject, schedule } from './faults.ts';
import { TASKS, Workload } from './workload.ts';

const SEEDS = (process.env.ZEUS_CHAOS_SEED ?? '1').split(',');
const COUNT = Number(process.env.ZEUS_CHAOS_FAULTS ?? Object.keys(FAULTS).length);

test.for(SEEDS)(`${COUNT} faults of seed %s lose nothing`, { timeout: 300_000 + COUNT * 15_000 }, async (seed) => {
  const workers = ['w1', 'w2', 'w3'].map((name) => worker(name, '--slots', '2'));
  const fleet = await ownFleet(server('east', '--slots', '1'), server('west', '--slots', '0'), ...workers);
  const workload = new Workload(fleet);
  const history = [];
  onTestFailed(() => {
    const file = join(tmpdir(), `zeus-chaos-${seed}.log`);
    writeFileSync(file, [...history, ...fleet.machines.flatMap(({ log }) => log)].join('\n'));
    console.error(`The faults and all machines' logs are in ${file}.`);
  });
  const targets = {
    server: fleet.servers,
    worker: workers.map(({ name }) => fleet[name]),
    machine: fleet.machines,
    fleet: [fleet],
    postgres: [fleet.postgres],
    agent: [workload],
  };
  await inject(schedule(seed, COUNT), targets, workload, ({ name, lastsMs }, target) =>
    history.push(`${new Date().toISOString()} ${name}: ${target.name ?? ''} for ${lastsMs} ms`),
  );
  expect(history).toHaveLength(COUNT);
  expect(fleet.machines.filter(({ isUp }) => !isUp).map(({ name, log }) => [name, log.slice(-20)])).toEqual([]);
  await workload.finish();

  const keys = Object.keys(TASKS);
  for (const { id, home, dir, left, events, commits, answers } of workload.ledger) {
    const [run, stored] = [await home.run(id), await home.events(id)];
    const about = `run ${id}: ${JSON.stringify([run.status, run.halt, run.applied, run.errors, run.tasks, run.decisions])}`;
    expect.soft(run.result, about).toBe('SUCCESS');
    expect.soft(landings(home, dir).sort(), about).toEqual(keys);
    expect
      .soft(
        keys.map((key) => home.read(dir, `${key}.txt`).trim()),
        about,
      )
      .toEqual(keys);
    expect.soft(Object.keys(commits).sort(), about).toEqual(keys);
    expect
      .soft(home.git(dir, 'rev-list', 'HEAD').split('\n'), about)
      .toEqual(expect.arrayContaining(Object.values(commits)));
    expect.soft(Object.fromEntries(run.decisions.map(({ id, answer }) => [id, answer])), about).toMatchObject(answers);
    expect.soft(stored.slice(0, events.length), about).toEqual(events);
    expect
      .soft(
        stored.map(({ seq }) => seq),
        about,
      )
      .toEqual(stored.map((_, index) => index + 1));
    expect.soft(home.git(dir, 'worktree', 'list').split('\n'), about).toHaveLength(1);
    expect.soft(home.git(dir, 'status', '--porcelain', '--untracked-files=no'), about).toBe('');
    expect
      .soft(
        left.filter((place) => home.has(place)),
        about,
      )
      .toEqual([]);
    home.git(dir, 'fsck', '--connectivity-only');
  }
  expect.soft(workload.crashes).toEqual([]);
  expect(await fleet.postgres.sql('SELECT id FROM zeus_runs')).toHaveLength(workload.ledger.length);
  expect(git(workload.remote, 'for-each-ref')).toBe('');
  const leftOn = (machine) => [
    ...machine.processes().filter((command) => !/zeus\.js|launcher-process/.test(command)),
    ...['worktrees', 'mirrors'].flatMap((folder) => machine.list(machine.home, folder)),
  ];
  await expect.poll(() => fleet.machines.flatMap(leftOn), { timeout: 30_000 }).toEqual([]);
  await Promise.all(fleet.machines.map((machine) => machine.kill('SIGTERM')));
  await expect.poll(() => fleet.machines.flatMap((machine) => machine.processes())).toEqual([]);

  const total = (part) => workload.ledger.reduce((sum, entry) => sum + Object.keys(entry[part]).length, 0);
  const takenBack = fleet.machines.flatMap(({ log }) => log).filter((line) => line.includes('Lease taken back'));
  expect(Math.min(total('answers'), takenBack.length)).toBeGreaterThan(0);
  console.log(
    `${COUNT} faults: ${workload.ledger.length} runs, ${total('commits')} commits, ${total('answers')} answers,`,
    `${total('events')} events, ${takenBack.length} leases taken back, ${workload.resumed} resumptions`,
  );
});
