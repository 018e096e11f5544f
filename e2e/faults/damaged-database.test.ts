import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { TOOL, toolScript } from '../support/projects.ts';
import { writeFiles } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { ownZeus } from '../support/zeus.ts';

test('a damaged database is never written over, doctor says so, and the advice brings the runs back', async () => {
  const zeus = await ownZeus(scriptedAgent(toolScript({ a: {} })).env);
  const { id } = JSON.parse((await zeus.cli(['run', TOOL, '--no-review', '--json'])).stdout);
  const folder = join(zeus.home, 'database');
  renameSync(join(folder, 'PG_VERSION'), join(zeus.home, 'version'));
  const { stderr } = await zeus.cli(['status']);
  expect([stderr, existsSync(join(folder, 'PG_VERSION'))]).toEqual([
    expect.stringContaining('PG_VERSION is missing'),
    false,
  ]);

  renameSync(join(zeus.home, 'version'), join(folder, 'PG_VERSION'));
  writeFiles(folder, { 'global/pg_control': 'damaged' });
  const doctor = await zeus.cli(['doctor']);
  expect(doctor.exitCode).toBe(1);

  const [, backup] = /missing +database .*Move that folder aside, and run: zeus restore "(.*)"/.exec(doctor.stdout);
  rmSync(folder, { recursive: true });
  expect((await zeus.cli(['restore', backup])).exitCode).toBe(0);
  expect(JSON.parse((await zeus.cli(['status', id, '--json'])).stdout).result).toBe('SUCCESS');
});
