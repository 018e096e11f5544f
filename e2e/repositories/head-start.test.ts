// What is measured on a spare core while a slow suite runs.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { test as always, expect, vi } from 'vitest';
import { whyNoOwnNetwork } from '../../dist/lib/system/sandbox/self-test.js';
import { handlerOf } from '../../dist/workers/jobs/index.js';
import { ADD, calculator, DOUBLE, testsOf, writingInTurn } from '../support/calculator.ts';
import { verdictsOf } from '../support/proving.ts';
import { rehearsal } from '../support/rehearsal.ts';
import { gate, read, tempDir, writeFiles } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';

// Every check counts as slow, and a core as idle.
vi.hoisted(() => Object.assign(process.env, { ZEUS_TEST_SLOW_MS: '1', ZEUS_TEST_IDLE_CORE: '1' }));

const test = always.skipIf((await whyNoOwnNetwork()) !== null);

/** The tests in `test/add.test.js` before and after the work. Each run of that file notes itself, if it finds the log. */
function changing(before, after, { check = 'node --test', reviewed = null, files = {}, work = {} } = {}) {
  const folder = writeFiles(tempDir(), { log: '' });
  const notes = `try { require('fs').appendFileSync('${folder}/log', '.'); } catch {}\n`;
  const fileOf = (tests) => ({ 'test/add.test.js': notes + testsOf(tests).replaceAll('FOLDER', folder) });
  const config = { 'zeus.config.json': { check: check.replaceAll('FOLDER', folder) } };
  const dir = calculator({ ...config, ...files, ...fileOf(before) });
  const implementer = writingInTurn({ 'calc.js': ADD + DOUBLE, ...work, ...fileOf({ ...before, ...after }) });
  async function reviewer({ verdict }) {
    await reviewed;
    verdict({ findings: [], claims: [{ quote: 'Add double', tests: ['doubles'] }] });
  }
  const request = { kind: 'change', description: 'Add double', dir, oversight: 'auto', limits: { attempts: 1 } };
  return {
    folder,
    build: (jobs) => rehearsal.build({ ...request, ...scriptedAgent({ implementer, reviewer }).request }, jobs),
    runsWithSharedFiles: () => read(folder, 'log').length,
  };
}

/** Does a job, and calls `onPass` once the old tests have passed without the work's additions. */
function watching(job, context, onPass) {
  async function save(name, ...rest) {
    await context.artifacts.save(name, ...rest);
    if (name.startsWith('harmless-')) onPass();
  }
  return handlerOf(context.run, job)({ ...context, artifacts: { ...context.artifacts, save } });
}

const [ADDS, DOUBLES] = [{ adds: 'c.add(1, 2) === 3' }, { doubles: 'c.double(2) === 4' }];

test('the proof and the old tests end before the suite does, and share none of its temporary files', async () => {
  const check = 'while test -e FOLDER/held; do sleep 0.05; done; node --test';
  const { folder, build, runsWithSharedFiles } = changing(ADDS, DOUBLES, { check });
  const release = () => rmSync(join(folder, 'held'));
  const run = await build({
    check: (context) => writeFiles(folder, { held: '' }) && watching('check', context, release),
  });

  expect([run.result, verdictsOf(run)]).toEqual(['SUCCESS', { 'Add double': 'proved' }]);
  // In the base's suite and in the work's.
  expect(runsWithSharedFiles()).toBe(2);
});

const FINDS_FOLDER = "require('fs').existsSync('FOLDER')";

test.each([
  ['fails', `${FINDS_FOLDER} && c.double(2) === 4`],
  ['asks for a host', "!require('dns').lookup('zeus.invalid', () => {}).x && c.double(2) === 4"],
])('a test that %s in isolation is tried again after the suite', async (_, doubles) => {
  const { build, runsWithSharedFiles } = changing(ADDS, { also: 'c.double(3) === 6', doubles });
  expect(verdictsOf(await build())).toEqual({ 'Add double': 'proved' });
  expect(runsWithSharedFiles()).toBeGreaterThan(2);
});

test('work that changes the dependencies is installed once for its checks, its proof and its old tests', async () => {
  const log = join(writeFiles(tempDir(), { log: '' }), 'log');
  const needing = (name) => ({
    'package.json': { dependencies: { [name]: `file:${name}` }, scripts: { preinstall: `printf '${name} ' >>${log}` } },
    [`${name}/package.json`]: { name },
  });
  const files = { '.gitignore': 'node_modules\n', '.npmrc': 'package-lock=false\n', ...needing('old') };
  const { build } = changing(ADDS, DOUBLES, { files, work: needing('new') });
  expect([(await build()).result, read(log)]).toEqual(['SUCCESS', 'old new ']);
});

test('old tests that fail in isolation are run while the reviewer works, and not again to land', async () => {
  const passed = gate();
  const { build, runsWithSharedFiles } = changing({ finds: FINDS_FOLDER }, DOUBLES, { reviewed: passed.opened });
  const run = await build({ turn: (context) => watching('turn', context, () => passed.open(runsWithSharedFiles())) });
  expect([run.result, runsWithSharedFiles()]).toEqual(['SUCCESS', await passed.opened]);
});
