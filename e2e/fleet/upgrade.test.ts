// Each archive in `stored` is what an earlier Zeus left in /mnt: its data folder, three projects with their state
// files, and in answers.json how its API gave their runs. Add one for each new format; never make one again.
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test } from 'vitest';
import { cleanEnv, git, read, tempDir } from '../support/sandbox.ts';
import { Zeus } from '../support/zeus.ts';

const STORED = join(import.meta.dirname, 'stored');

async function unpack(name) {
  const folder = tempDir();
  await execa('tar', ['-xf', join(STORED, name), '-C', folder]);
  const zeus = new Zeus();
  zeus.env = cleanEnv({ ZEUS_HOME: '/mnt/zeus' });
  zeus.launcher = ['unshare', '-Urm', 'sh', '-c', 'mount --bind "$0" /mnt && exec "$@"', folder];
  onTestFinished(() => zeus.stop());
  return { zeus, folder, answers: JSON.parse(read(folder, 'answers.json')) };
}

const landed = ({ tasks }) => tasks.flatMap(({ key, commit }) => (commit ? [[key, commit]] : []));

describe.for(readdirSync(STORED))('%s', (name) => {
  test('the data folder opens whole, and its open runs go on', async () => {
    const { zeus, folder, answers } = await unpack(name);
    await zeus.serve();
    expect(zeus.token).toBe(read(folder, 'zeus/token'));
    for (const { run, events } of answers) {
      expect(await zeus.run(run.id)).toMatchObject(run);
      expect(await zeus.events(run.id)).toEqual(events);
    }
    const [finished, waiting, paused] = answers.map(({ run }) => run);
    const picture = await zeus.api('GET', `/runs/${finished.id}/artifacts/${finished.tests.scenarios[0].screenshot}`);
    expect(picture.body.slice(1, 4)).toBe('PNG');
    expect(await zeus.report(finished.id)).toContain('Result: SUCCESS');

    await zeus.api('POST', `/runs/${paused.id}/resume`);
    expect((await zeus.answer(waiting, 'approve')).result).toBe('SUCCESS');
    const ended = await zeus.settled(paused.id);
    expect([ended.result, landed(ended)[0]]).toEqual(['SUCCESS', ...landed(paused)]);
  });

  test('without the database, a state file is taken up with the work that had landed', async () => {
    const { zeus, folder, answers } = await unpack(name);
    rmSync(join(folder, 'zeus'), { recursive: true });
    const paused = answers[2].run;
    const [[key, commit]] = landed(paused);
    const run = JSON.parse((await zeus.cli(['run', '--dir', paused.dir, '--json'])).stdout);

    expect(run).toMatchObject({ result: 'SUCCESS', description: paused.description, branch: paused.branch });
    expect(run.tasks.map((task) => task.key)).toEqual(paused.tasks.map((task) => task.key));
    expect(git(join(folder, 'paused'), 'log', '--format=%H', `--grep=^Zeus-Task: ${key}$`)).toBe(commit);
  });
});
