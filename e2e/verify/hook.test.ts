import { expect, test } from 'vitest';
import { writeFiles } from '../support/sandbox.ts';
import { BREAKING, shopWith } from '../support/shop.ts';
import { sharedServer } from '../support/zeus.ts';

const zeus = sharedServer();

test("an agent is sent back only for what it has changed, three times for a prompt, and never in Zeus's turns", async () => {
  const dir = shopWith(BREAKING);
  const call = async (event, input = {}, env = {}) =>
    (
      await zeus().cli(['hook', event], {
        cwd: `${dir}/src`,
        env,
        input: JSON.stringify({ session_id: 's', ...input }),
      })
    ).stdout;
  const stop = async () => JSON.parse(await call('stop'));
  await call('prompt', { prompt: 'What does this do?' });
  expect(await stop()).toEqual({});

  const replies = [];
  for (const round of [1, 2, 3, 4]) {
    writeFiles(dir, { 'notes.md': String(round) });
    if (round === 1) expect(await call('stop', {}, { ZEUS_ROLE: 'implementer' })).toBe('');
    replies.push(await stop());
    if (round === 1) await call('prompt', { prompt: replies[0].reason });
    if (round === 1) replies.push(await stop());
  }
  const [refused, warned] = [{ decision: 'block' }, { systemMessage: expect.stringContaining('breaks something') }];
  expect(replies).toMatchObject([refused, warned, refused, refused, warned]);
});

test('where Zeus can give no verdict, the agent may stop and the user is told why', async () => {
  const dir = shopWith({ 'zeus.config.json': '{' });
  const { exitCode, stdout } = await zeus().cli(['hook', 'stop'], { cwd: dir, input: '{"session_id": "s"}' });
  expect([exitCode, JSON.parse(stdout)]).toEqual([0, { systemMessage: expect.stringContaining('zeus.config.json') }]);
});
