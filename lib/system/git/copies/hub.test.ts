import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { repository } from '../../../../e2e/support/repositories.ts';
import { git, tempDir, writeFiles } from '../../../../e2e/support/sandbox.ts';
import { callHub, HubAway, namedHub } from './hub.ts';

/** Git's framing: four hex digits of length, which count themselves. */
const packet = (text) => `${(text.length + 4).toString(16).padStart(4, '0')}${text}`;

test.for([
  ['upload-pack: not our ref 1234', true],
  ['access denied', false],
])('whether a hub that says "%s" is asked again: %s', async ([said, isRetried], { onTestFinished }) => {
  const server = createServer((_, response) =>
    response.setHeader('content-type', 'application/x-git-upload-pack-advertisement').end(packet(`ERR ${said}`)),
  ).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const hub = { locate: async () => ({ url: `http://127.0.0.1:${server.address().port}/` }) };
  const error = await callHub(tmpdir(), hub, ['ls-remote'], []).catch((thrown) => thrown);
  expect([error.message, error instanceof HubAway]).toEqual([expect.stringContaining(said), isRetried]);
});

test("a folder serves as a remote again after a machine has died in a push, and another run's locks stay", async () => {
  const [dir, remote] = [repository({ 'a.txt': 'A' }), join(tempDir(), '원격 copy.git')];
  git(dir, 'init', '--quiet', '--bare', remote);
  const hub = namedHub({ id: 'one', startedAt: 1, settings: { remote: pathToFileURL(remote).href } }, 1);
  await callHub(dir, hub, ['push'], [`HEAD:${hub.names.branch}`]);
  git(remote, 'pack-refs', '--all');
  const [own, others] = [`${hub.names.branch}.lock`, 'refs/zeus-runs/two/branch.lock'];
  writeFiles(remote, { [own]: '', [others]: '', 'packed-refs.lock': '', 'packed-refs.new': '' });

  await callHub(dir, hub, ['push'], [`:${hub.names.branch}`]);
  expect([git(remote, 'for-each-ref'), existsSync(join(remote, others))]).toEqual(['', true]);
});
