// What a repository of 30,000 files adds, in plain checkouts of it.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { median, msOf, repeat, spread } from '../support/figures.ts';
import { committed, filler, git, milestoneIn, plannedRepository } from '../support/repositories.ts';
import { carryOut, writeFiles } from '../support/runs.ts';
import { newFolder, withZeus, type Zeus } from '../support/zeus.ts';

const [FILES, TASKS, DEPENDENCY_FILES, REPEATS] = [30_000, 8, 10_000, 3];

/** So that neither side of a ratio pays for what the other has left to be written. */
async function secondsOf(work: () => unknown): Promise<number> {
  execFileSync('sync');
  return (await msOf(work)) / 1000;
}

async function round(zeus: Zeus, source: string, isChecked: boolean) {
  const [small, large] = [
    committed(plannedRepository(TASKS, isChecked ? 'node --test *.test.js' : 'true')),
    newFolder(),
  ];
  git(large, 'clone', '-q', source, '.');
  execFileSync('cp', ['zeus.config.json', 'milestone.md', large], { cwd: small });
  for (const dir of [small, large]) {
    writeFiles({ 'first.test.js': "require('node:test')('first', () => {});\n" }, dir);
    for (const args of ['add --all', 'commit -qm Plan']) git(dir, ...args.split(' '));
  }
  async function run(dir: string): Promise<number> {
    const seconds = await secondsOf(() => carryOut(zeus, milestoneIn(dir, isChecked)));
    // The next run is to do the same work again.
    git(dir, 'branch', '-D', git(dir, 'for-each-ref', '--format=%(refname:short)', 'refs/heads/zeus'));
    return seconds;
  }
  const checkout = await secondsOf(() => git(large, 'worktree', 'add', '-q', '--detach', newFolder()));
  return { checkout, small: await run(small), first: await run(large), later: await run(large) };
}

export const large = () =>
  withZeus(async (zeus) => {
    const source = committed(writeFiles(filler(FILES)));
    await carryOut(zeus, milestoneIn(committed(plannedRepository(TASKS, 'true')), false));
    for (const isChecked of [false, true]) {
      const rounds = await repeat(REPEATS, () => round(zeus, source, isChecked));
      const of = (name: keyof (typeof rounds)[number]) => rounds.map((one) => one[name]);
      const added = (name: 'first' | 'later') =>
        `${spread(of(name), 1)} s, ${((median(of(name)) - median(of('small'))) / median(of('checkout'))).toFixed(1)} checkouts more`;
      console.log(
        `${isChecked ? 'With' : 'Without'} review and tests: a checkout ${spread(of('checkout'))} s, a small repository ${spread(of('small'), 1)} s`,
      );
      console.log(`  the first run ${added('first')}; a later run ${added('later')}`);
    }
  });

/** The repository also has a dependency of 10,000 files, whose installs are counted. */
export const secondRun = () =>
  withZeus(async (zeus) => {
    const [installs, starts] = [join(newFolder(), 'installs'), join(newFolder(), 'starts')];
    const dependency = writeFiles({
      'package.json': JSON.stringify({ name: 'dep', version: '1.0.0' }),
      'index.js': '',
      ...filler(DEPENDENCY_FILES),
    });
    const npm = (cwd: string, ...args: string[]) => execFileSync('npm', [...args, '--offline', '--silent'], { cwd });
    npm(dependency, 'pack');
    const dir = plannedRepository(TASKS, 'node -r dep -e 0', {
      ...filler(FILES),
      'package.json': JSON.stringify({
        dependencies: { dep: `file:${dependency}/dep-1.0.0.tgz` },
        scripts: { preinstall: `echo >>${installs}` },
      }),
    });
    npm(dir, 'install', '--package-lock-only', '--ignore-scripts');
    committed(dir);
    const waits = await repeat(1 + REPEATS, async (index) => {
      execFileSync('sync');
      await sleep(1000);
      const began = Date.now();
      await carryOut(zeus, milestoneIn(dir, true, `date +%s%3N >>${starts}${index}`));
      git(dir, 'branch', '-D', git(dir, 'for-each-ref', '--format=%(refname:short)', 'refs/heads/zeus'));
      if (index === 0) console.log(`Installs for the first run's ${TASKS} tasks: ${readFileSync(installs).length}`);
      return (Number.parseInt(readFileSync(`${starts}${index}`, 'utf8'), 10) - began) / 1000;
    });
    console.log(`Installs for all ${1 + REPEATS} runs: ${readFileSync(installs).length}`);
    console.log(`To the first agent's start: ${waits[0]?.toFixed(1)} s, and in later runs ${spread(waits.slice(1))} s`);
  });
