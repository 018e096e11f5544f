// Writes down what a release offers and stores. ZEUS_RELEASE is a built checkout of it; by default this one.

import { rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import { glob } from 'tinyglobby';
import { expect, test } from 'vitest';
import { withFileLock } from '../../lib/system/machine/file-lock.ts';
import { cleanEnv, git, read, tempDir, writeFiles } from '../support/sandbox.ts';
import { Zeus } from '../support/zeus.ts';
import { isShown, namesShownIn } from './facts.ts';
import { MOUNT, zeusIn } from './mounted.ts';
import { finish, folderWithAgent, holdHalfway, KINDS, requestFor } from './runs.ts';
import { surfaceOf } from './surface.ts';

const SLOW = { timeout: 900_000 };
const checkout = resolve(process.env.ZEUS_RELEASE ?? '.');
const program = join(checkout, 'cli/zeus.js');
const commit = git(checkout, 'rev-parse', '--short=7', 'HEAD');

test('its surface', SLOW, async ({ onTestFinished }) => {
  const zeus = Object.assign(new Zeus(), { program, env: cleanEnv({ ZEUS_HOME: tempDir() }) });
  onTestFinished(() => zeus.stop());
  const pages = await glob(['README.md', 'docs/*.md'], { cwd: checkout, ignore: ['docs/architecture.md'] });
  const names = namesShownIn(pages.map((page) => read(checkout, page)));
  const facts = (await surfaceOf(await zeus.serve())).filter((fact) => isShown(fact, names));
  expect(facts).toEqual(expect.arrayContaining(KINDS.map((kind) => `a ${kind} run ends in SUCCESS`)));
  writeFileSync(join(import.meta.dirname, 'surfaces', `${commit}.txt`), `${facts.join('\n')}\n`, { flag: 'wx' });
});

test('a finished, a waiting and a half-done run of each kind, and a backup of them', SLOW, async () => {
  const folder = folderWithAgent();
  const zeus = await Object.assign(zeusIn(folder), { program }).serve();
  const ids = [];
  async function start(kind, state) {
    const run = await zeus.build(requestFor(kind, `${state}-${kind}`, folder, MOUNT));
    expect(run.status).toBe('waiting');
    ids.push(run.id);
    return run;
  }

  for (const kind of KINDS) expect((await finish(zeus, (await start(kind, 'finished')).id)).result).toBe('SUCCESS');
  for (const kind of KINDS) await start(kind, 'waiting');
  for (const kind of KINDS) await holdHalfway(zeus, await start(kind, 'half-done'), folder);
  const answers = await Promise.all(
    ids.map(async (id) => ({ run: await zeus.run(id), events: await zeus.events(id) })),
  );
  expect((await zeus.cli(['backup', `${MOUNT}/zeus.backup`])).exitCode).toBe(0);
  await zeus.kill();

  rmSync(join(folder, 'hold'));
  writeFiles(folder, { 'answers.json': answers });
  const { stdout } = await withFileLock(join(folder, 'zeus/database.lock'), () =>
    execa('tar', ['-cJ', '--owner=0', '--group=0', '-C', folder, '.'], { encoding: 'buffer' }),
  );
  writeFileSync(join(import.meta.dirname, 'archives', `${commit}.tar.xz`), stdout, { flag: 'wx' });
});
