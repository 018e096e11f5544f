// `zeus verify` from its start to its exit, without the time that its runs of the tests take by hand.

import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { median, msOf, repeat, spread } from '../support/figures.ts';
import { committed } from '../support/repositories.ts';
import { writeFiles } from '../support/runs.ts';
import { CLI, cleanEnv, startZeus } from '../support/zeus.ts';

const REPEATS = 5;

export async function verifying(): Promise<void> {
  const log = join(writeFiles({ log: '' }), 'log');
  const workWith = (times: number) => ({
    'calc.js': `exports.scale = (a) => a * ${times};\n`,
    'test/calc.test.js': `require('fs').appendFileSync('${log}', '.');
require('node:test').test('scales', () => require('assert').equal(require('../calc.js').scale(1), ${times}));\n`,
  });
  const cwd = committed(writeFiles({ 'zeus.config.json': '{"check": "node --test"}', ...workWith(1) }));
  const env = cleanEnv({});
  const secondsOf = async (...args: string[]) =>
    (await msOf(() => {
      const { status, stdout } = spawnSync(process.execPath, args, { cwd, env });
      if (status !== 0) throw new Error(String(stdout));
    })) / 1000;
  const byHand = median(await repeat(REPEATS, () => secondsOf('--test')));
  let changes = 1;

  async function measure(what: string): Promise<void> {
    // The first also makes the database, and runs the base's tests.
    const [, ...all] = await repeat(1 + REPEATS, async () => {
      writeFiles(workWith(++changes), cwd);
      const [before, whole] = [readFileSync(log).length, await secondsOf(CLI, 'verify')];
      return { added: whole - (readFileSync(log).length - before) * byHand, again: await secondsOf(CLI, 'verify') };
    });
    const [added, again] = [all.map((one) => one.added), all.map((one) => one.again)];
    console.log(`${what}: adds ${spread(added, 1)} s, and a second call takes ${spread(again, 1)} s`);
  }

  await measure('with no server');
  const server = await startZeus(undefined, env);
  await measure('with a server').finally(server.stop);
}
