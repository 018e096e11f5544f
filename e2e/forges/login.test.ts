import { chmodSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runIn, WORK } from '../support/calculator.ts';
import { gitHub } from '../support/forges/github.ts';
import { teamOn } from '../support/forges/team.ts';
import { read, tempDir, writeFiles } from '../support/sandbox.ts';

test('the login of the real `gh` is used as soon as there is one, for any kind of run, and no hook gets its token', async () => {
  const [forge, GH_CONFIG_DIR] = [await gitHub(), tempDir()];
  const { zeus, dir } = await teamOn(
    forge,
    { 'milestone.md': '## Phase 1: Doubling\n- [ ] Add double\n' },
    { GH_ENTERPRISE_TOKEN: '', GH_CONFIG_DIR },
  );
  const work = ({ write }) => write(WORK);
  const refused = await zeus.api('POST', '/runs', {
    kind: 'milestone',
    dir,
    pr: true,
    agent: 'command',
    agentCommand: 'false',
  });
  expect(refused.body).toMatchObject({ code: 'forge_login', detail: expect.stringContaining('gh auth login') });

  writeFiles(GH_CONFIG_DIR, {
    'config.yml': 'version: "1"\n',
    'hosts.yml': `"${new URL(forge.url).host}":\n  user: owner\n  oauth_token: ${forge.token}\n`,
  });
  writeFiles(dir, { '.git/hooks/pre-push': '#!/bin/sh\nenv >>.git/hook-saw\n' });
  chmodSync(`${dir}/.git/hooks/pre-push`, 0o755);
  const { run } = await runIn(zeus, dir, work, { draftPr: true });
  expect(forge.pulls()).toMatchObject([
    { title: 'Add double', isDraft: true, branch: run.branch, body: expect.stringContaining('Phase 1') },
  ]);
  expect(read(dir, '.git/hook-saw').match(new RegExp(`^HOME=|${forge.token}`, 'gm'))).toEqual(['HOME=']);
});
