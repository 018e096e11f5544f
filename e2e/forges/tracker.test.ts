import { expect, test } from 'vitest';
import { WORK } from '../support/calculator.ts';
import { gitHub } from '../support/forges/github.ts';
import { teamOn } from '../support/forges/team.ts';
import { never, zoneAtNoon } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';

test('issues start only on the word of a writer, within the limits, and stop when the label goes or they are closed', async () => {
  const forge = await gitHub();
  const { zeus, dir } = await teamOn(forge);
  const unclear = { outcome: 'unclear', answer: 'Which one, @maintainer?' };
  const agent = scriptedAgent({
    implementer: ({ prompt, verdict }) =>
      prompt.includes('Vague') ? (verdict(unclear) ?? { stdout: 'ZEUS_USAGE {"inputTokens": 60}\n' }) : never(),
  });
  const runs = async () =>
    (await zeus.api('GET', '/runs')).body.runs
      .map(({ change, status }) => `${change.issue.number} ${status}`)
      .reverse();
  const problem = async () => (await zeus.api('GET', '/repositories')).body.repositories[0].problem;
  const said = (number) => () => forge.saidOnIssue(number).map(({ body }) => body);
  const cap = (dailyCap) => zeus.api('POST', '/settings', { spending: { dailyCap, timeZone: zoneAtNoon() } });
  for (const title of ['By a stranger', 'First', 'Second', 'Vague'])
    forge.label(title === 'By a stranger' ? 'stranger' : 'maintainer', forge.openIssue('stranger', title, ''));

  const { stdout } = await zeus.cli(['watch', '--dir', dir, '--label', 'zeus', '--max-runs', '1'], { env: agent.env });
  expect(stdout).toContain('Issues labelled zeus go to command, 1 at once.');
  await expect.poll(problem).toContain('at most 1 run at once');
  await expect.poll(runs).toEqual(['2 running']);
  await expect.poll(said(2)).toEqual([expect.stringContaining('Zeus is working on this.')]);

  forge.label('maintainer', 2, []);
  await expect.poll(runs).toEqual(['2 cancelled', '3 running']);
  forge.world.item(3).state = 'closed';
  await expect
    .poll(said(4))
    .toEqual([expect.stringMatching(/finds the request unclear[\s\S]*Which one, @\u200bmaintainer/)]);
  for (const number of [2, 3]) await expect.poll(said(number)).toEqual([expect.stringContaining('Zeus has stopped')]);

  // Labelled anew, it would run again, but the day's cap is spent.
  await cap({ tokens: 50 });
  forge.label('maintainer', 4);
  await expect.poll(problem).toContain('daily cap');
  await cap({});
  await expect.poll(runs).toEqual(['2 cancelled', '3 cancelled', '4 finished', '4 finished']);
  expect([said(1)(), said(4)().length, forge.pulls()]).toEqual([[], 1, []]);
});

test('a run from an issue posts and pushes nothing unless asked, and takes no issue of another repository', async () => {
  const forge = await gitHub();
  const { zeus, dir, remote } = await teamOn(forge);
  const agent = scriptedAgent({ implementer: ({ write }) => write(WORK) });
  const change = (issue) => zeus.cli(['change', '--dir', dir, '--issue', issue, '--json'], { env: agent.env });
  forge.openIssue('stranger', '두 배 함수가 없어요', '');
  const run = JSON.parse((await change(`${forge.world.url}/team/calc/issues/1#top`)).stdout);
  expect(run).toMatchObject({
    result: 'SUCCESS',
    branch: 'zeus/1-두-배-함수가-없어요',
    description: '#1 두 배 함수가 없어요',
  });
  expect([
    forge.world.requests.filter(({ method }) => method !== 'GET'),
    remote('branch', '--remotes', '--list', '*zeus*'),
  ]).toEqual([[], '']);

  const codes = [await change('2'), await change(`${forge.world.url}/team/other/issues/1`)].map(
    ({ stdout }) => JSON.parse(stdout).error.code,
  );
  expect(codes).toEqual(['no_such_issue', 'other_repository']);
  await zeus.cli(['push', run.id]);
  expect(forge.pulls()).toMatchObject([{ branch: run.branch, body: expect.stringContaining('Closes #1') }]);
});
