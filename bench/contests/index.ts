// For docs/measurements.md: how often a right entry wins, and how long a contest takes. Takes the seeds to run.

import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { rank } from '../../lib/core/rules/contests/ranking.ts';
import type { RunJson } from '../../lib/kinds/types.ts';
import { rowsOf } from '../../lib/project/checks/contest/grid.ts';
import type { ContestJson } from '../../lib/shared/api/contest.ts';
import { repeat, seeded, spread } from '../support/figures.ts';
import { carryOut, watch, writeFiles } from '../support/runs.ts';
import { withZeus, type Zeus } from '../support/zeus.ts';
import { ARCHITECT, EXERCISES, type Exercise, entryFor, passesHidden, tieBreakFor } from './entries.ts';

const ENTRIES = [1, 2, 3];
const AGENT_SECONDS = 10;
const TESTER = fileURLToPath(new URL('tester.js', import.meta.url));

function requestFor({ name, does }: Exercise, entries: Record<string, string>[], { before = ':', tester = ':' }) {
  const dir = writeFiles({ 'lib.js': '', 'package.json': '{"scripts": {"test": "node --test"}}' });
  for (const args of ['init -q', 'add .', '-c user.name=Bench -c user.email=bench@localhost commit -qm Start'])
    execFileSync('git', args.split(' '), { cwd: dir });
  const folders = entries.map((files, index) => `${index + 1}) cp ${writeFiles(files)}/* . ;;`).join(' ');
  const agentCommand = `if [ $ZEUS_ROLE = architect ]; then ${ARCHITECT}; elif [ $ZEUS_ROLE = tester ]; then ${tester}; else ${before}; case $ZEUS_ENTRY in ${folders} esac; fi`;
  const limits = { proofMs: 0 };
  const description = `Add ${name}, which ${does}`;
  return { kind: 'change', dir, description, agent: 'command', agentCommand, contest: 3, review: false, limits };
}

async function contestOf(zeus: Zeus, request: object): Promise<ContestJson> {
  const { id } = await zeus.api<RunJson>('/runs', request);
  await watch(zeus, id, () => {});
  const contest = (await zeus.api<RunJson>(`/runs/${id}`)).tasks[0]?.contest;
  if (!contest || contest.entries.some(({ lines }) => lines === null))
    throw new Error(`Run ${id} did not go as scripted.`);
  return contest;
}

/** The winner by the entries' crossed tests alone, with no architect and no tester. */
function unruledWinner({ entries, tests }: ContestJson): string | undefined {
  const disputes = entries.flatMap(({ key: author }) => {
    const own = tests.filter((test) => test.author === author);
    const fitsOn = (rival: string) =>
      new Map(own.map(({ name, on }) => [name, { fit: on[rival] ?? 'unfit', output: '' }]));
    const rivals = entries.filter(({ key }) => key !== author);
    return rowsOf(author, new Map(rivals.map(({ key }) => [key, fitsOn(key)])), '').disputes;
  });
  const sizes = Object.fromEntries(entries.map(({ key, lines }) => [key, lines ?? 0]));
  const rivals = entries.map(({ key }) => ({ key, attempt: { findings: null } }));
  return rank({ tests, disputes, sizes }, rivals).ranked[0]?.key;
}

/** Whether an entry fails a test. Its author never does. */
const fails = (key: string | null, { on }: ContestJson['tests'][number]) => on[key ?? ''] === 'failed';

async function choices(zeus: Zeus, seed: number): Promise<void> {
  const [random, ofTester] = [seeded(seed), seeded(seed + 1_000_000)];
  const counts = { winnable: 0, ruled: 0, unruled: 0, first: 0, blind: 0 };
  for (const exercise of EXERCISES) {
    const entries = ENTRIES.map(() => entryFor(exercise, random));
    const areRight = entries.map(({ code }) => passesHidden(exercise, code));
    if (!areRight.includes(true)) continue;
    const files = entries.map((entry) => entry.files);
    const plan = tieBreakFor(
      exercise,
      entries.map(({ code }) => code),
      ofTester,
    );
    const tester = `node '${TESTER}' ${writeFiles({ plan: JSON.stringify(plan) })}/plan`;
    const contest = await contestOf(zeus, requestFor(exercise, files, { tester }));
    const [ruled = -1, unruled = -1] = [contest.winner, unruledWinner(contest)].map((won) =>
      contest.entries.findIndex(({ key }) => key === won),
    );
    counts.winnable += 1;
    // Every entry passes its own tests.
    for (const [way, index] of [
      ['ruled', ruled],
      ['unruled', unruled],
      ['first', 0],
    ] as const)
      counts[way] += Number(areRight[index]);
    const isExposed = contest.tests.some((test) =>
      contest.entries.some(({ key }, index) => areRight[index] && fails(key, test) !== fails(contest.winner, test)),
    );
    if (!areRight[ruled] && !isExposed) counts.blind += 1;
  }
  console.log(
    `seed ${seed}: ${counts.winnable} of ${EXERCISES.length} tasks have a right entry. It is picked in ${counts.ruled}, in ${counts.unruled} with no architect, and in ${counts.first} as the first that passes its own tests. In ${counts.blind} of the misses, no test told the winner from a right entry`,
  );
}

async function timing(zeus: Zeus): Promise<void> {
  const ratios = await repeat(3, async () => {
    const exercise = EXERCISES[0] as Exercise;
    const { files } = entryFor(exercise, seeded(1));
    const { run, timesOf } = await carryOut(
      zeus,
      requestFor(exercise, [files, files, files], { before: `sleep ${AGENT_SECONDS}` }),
    );
    const [task] = run.tasks;
    const slowest = Math.max(...(task?.contest?.entries.map(({ ms }) => ms) ?? []));
    const waits = timesOf((event) => event.type === 'task' && event.wait?.kind === 'contest');
    // From the contest's start until its last entry is ready for the crossed tests.
    return (Math.max(...waits) - Math.min(...waits)) / slowest;
  });
  console.log(
    `a contest of three ${AGENT_SECONDS} s entries, up to the crossed tests, over its slowest entry: ${spread(ratios)}`,
  );
}

const seeds = process.argv.slice(2).map(Number);
await withZeus(async (zeus) => {
  for (const seed of seeds.length > 0 ? seeds : [1]) await choices(zeus, seed);
  await timing(zeus);
});
