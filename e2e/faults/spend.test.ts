import { expect, test } from 'vitest';
import { checklist, TOOL, tickNext, toolScript } from '../support/projects.ts';
import { zoneAtNoon } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { ownZeus } from '../support/zeus.ts';

const priced = (turn) => [tickNext(turn), { stdout: 'ZEUS_USAGE {"inputTokens": 10, "costUsd": 0.6}\n' }][1];
const request = (agent, more = {}) => ({ description: TOOL, review: false, ...agent.request, ...more });

test('the saved budget holds a run that names none in that unit, and spend outlasts its run', async () => {
  const zeus = await (await ownZeus()).serve();
  await zeus.cli(['budget', '--usd', '1', '--minutes', '90', '--tokens', '5', '--time-zone', 'Asia/Seoul']);
  await zeus.cli(['budget', '--tokens', '0']);
  expect((await zeus.cli(['budget', '--time-zone', 'Seoul'])).stderr).toContain('such as Asia/Seoul');
  const agent = scriptedAgent(toolScript({ a: checklist('One', 'Two', 'Three') }, { implementer: priced }));
  const held = await zeus.build(request(agent));
  const own = await zeus.build(request(agent, { budget: { usd: 5 } }));
  expect([held.budget, held.decisions[0].kind, own.budget, own.result]).toEqual([
    { usd: 1, minutes: 90 },
    'budget',
    { usd: 5, minutes: 90 },
    'SUCCESS',
  ]);

  await zeus.api('DELETE', `/runs/${own.id}`);
  const { spend } = JSON.parse((await zeus.cli(['status', '--json'])).stdout);
  expect(spend).toMatchObject({
    total: { turns: 7, tokens: 50, costUsd: expect.closeTo(3) },
    repositories: [
      { name: own.dir, tokens: 30 },
      { name: held.dir, tokens: 20 },
    ],
    agents: [{ name: 'command', turns: 7 }],
    timeZone: 'Asia/Seoul',
  });
  expect(spend.days.reduce((sum, { tokens }) => sum + tokens, 0)).toBe(50);
  expect((await zeus.cli(['status'])).stdout).toMatch(
    /Spent in all: \$3.00, 50 tokens.*By agent:.*report no cost.*codex/s,
  );
});

test('the daily cap counts all runs, outlasts a kill, and lifts for one run or when it is raised', async () => {
  const zeus = await (await ownZeus()).serve();
  const cap = (usd) => zeus.api('POST', '/settings', { spending: { dailyCap: { usd }, timeZone: zoneAtNoon() } });
  await cap(2);
  const agent = scriptedAgent(toolScript({ a: checklist('One') }, { implementer: priced }));
  for (const _ of [1, 2]) expect((await zeus.build(request(agent))).result).toBe('SUCCESS');
  await cap(1);
  const [granted, waiting] = [await zeus.build(request(agent)), await zeus.build(request(agent))];
  expect(waiting).toMatchObject({
    status: 'waiting',
    agentCalls: 0,
    decisions: [{ kind: 'daily_cap', takesNote: false }],
  });

  await zeus.kill();
  await zeus.serve();
  expect((await zeus.answer(granted, 'past_cap')).result).toBe('SUCCESS');
  expect((await zeus.run(waiting.id)).status).toBe('waiting');
  await cap(10);
  expect(await zeus.settled(waiting.id)).toMatchObject({ result: 'SUCCESS', decisions: [{ status: 'withdrawn' }] });
});
