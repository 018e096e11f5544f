// What is measured on a spare core while a slow suite runs.
import { rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { test as always, expect, vi } from 'vitest';
import { whyNoOwnNetwork } from '../../dist/lib/system/sandbox/self-test.js';
import { handlerOf } from '../../dist/workers/jobs/index.js';
import { ADD, calculator, DOUBLE, testsOf, writingInTurn } from '../support/calculator.ts';
import { verdictsOf } from '../support/proving.ts';
import { rehearsal } from '../support/rehearsal.ts';
import { read, tempDir, writeFiles } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';

// Every check counts as slow.
vi.hoisted(() => Object.assign(process.env, { ZEUS_TEST_SLOW_MS: '1' }));

const test = always.skipIf(availableParallelism() < 2 || (await whyNoOwnNetwork()) !== null);

/** The tests in `test/add.test.js` before and after the work. Each run of that file notes itself, if it finds the log. */
function changing(before, after, check = 'node --test') {
  const folder = writeFiles(tempDir(), { log: '' });
  const notes = `try { require('fs').appendFileSync('${folder}/log', '.'); } catch {}\n`;
  const fileOf = (tests) => ({ 'test/add.test.js': notes + testsOf(tests).replaceAll('FOLDER', folder) });
  const config = { 'zeus.config.json': { check: check.replaceAll('FOLDER', folder) } };
  const dir = calculator({ ...config, ...fileOf(before) });
  const implementer = writingInTurn({ 'calc.js': ADD + DOUBLE, ...fileOf({ ...before, ...after }) });
  const reviewer = ({ verdict }) => verdict({ findings: [], claims: [{ quote: 'Add double', tests: ['doubles'] }] });
  const request = { kind: 'change', description: 'Add double', dir, oversight: 'auto', limits: { attempts: 1 } };
  return {
    folder,
    build: (jobs) => rehearsal.build({ ...request, ...scriptedAgent({ implementer, reviewer }).request }, jobs),
    runsWithSharedFiles: () => read(folder, 'log').length,
  };
}

const [ADDS, DOUBLES] = [{ adds: 'c.add(1, 2) === 3' }, { doubles: 'c.double(2) === 4' }];

test('the proof and the old tests end before the suite does, and share none of its temporary files', async () => {
  const check = 'while test -e FOLDER/held; do sleep 0.05; done; node --test';
  const { folder, build, runsWithSharedFiles } = changing(ADDS, DOUBLES, check);
  function holdingTheSuite(context) {
    writeFiles(folder, { held: '' });
    async function save(name, ...rest) {
      await context.artifacts.save(name, ...rest);
      if (name.startsWith('harmless-')) rmSync(join(folder, 'held'));
    }
    return handlerOf(context.run, 'check')({ ...context, artifacts: { ...context.artifacts, save } });
  }
  const run = await build({ check: holdingTheSuite });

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
