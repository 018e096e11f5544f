import { once } from 'node:events';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { expect, test } from 'vitest';
import { callHub, HubAway } from './hub.ts';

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
