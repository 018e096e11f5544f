import { expect, test } from 'vitest';
import { WORK, writingInTurn } from '../support/calculator.ts';
import { sharedGitea } from '../support/forges/gitea.ts';
import { byZeus, teamOn } from '../support/forges/team.ts';
import { git } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { story } from './story.ts';

const newRepository = sharedGitea();
const request = (dir) => ({
  kind: 'change',
  dir,
  description: 'Add double',
  review: false,
  ...scriptedAgent({ implementer: writingInTurn(WORK) }).request,
});

test('on a real Gitea, a labelled issue is seen through to its merge', async () => story(await newRepository()));

test('Zeus merges where it was told to, but no draft, and not past the protection of a branch', async () => {
  const forge = await newRepository();
  const { zeus, dir, set, until, listed } = await teamOn(forge);
  await forge.call('owner', 'POST', '/branch_protections', {
    rule_name: 'main',
    required_approvals: 1,
    block_admin_merge_override: true,
  });
  await set({ merge: 'squash' });
  await zeus.build({ ...request(dir), draftPr: true });
  const { number } = await until({ waitsFor: 'draft', rounds: 0 });

  await forge.call('maintainer', 'PATCH', `/pulls/${number}`, { title: 'Add double' });
  await until({ waitsFor: 'review', detail: expect.stringMatching(/405.*approvals/i) });
  await forge.call('maintainer', 'POST', `/pulls/${number}/reviews`, { event: 'APPROVED', body: 'Thanks.' });
  await expect.poll(listed).toEqual([]);
  expect(await forge.pulls()).toMatchObject([{ isMerged: true }]);
  expect((await zeus.api('GET', '/runs')).body.runs).toHaveLength(1);
});

test("from a fork, the branch goes to the fork and the pull request to its upstream, at that one's default branch", async () => {
  const forge = await newRepository();
  const { zeus, dir, until, remote } = await teamOn(forge, {}, { GITEA_TOKEN: forge.tokens.stranger });
  await expect.poll(async () => (await forge.call('owner', 'GET', '')).empty).toBe(false);
  const fork = await forge.call('stranger', 'POST', '/forks', {});
  git(dir, 'switch', '--quiet', '--create', 'only-here');
  const refused = await zeus.build({ ...request(dir), pr: true });
  expect(refused).toMatchObject({
    result: 'PARTIAL',
    pushed: null,
    shortfalls: [expect.stringContaining('was not pushed')],
  });

  git(dir, 'remote', 'rename', 'origin', 'upstream');
  git(dir, 'remote', 'add', 'origin', fork.clone_url);
  for (const _ of [1, 2]) expect((await zeus.api('POST', `/runs/${refused.id}/push`)).status).toBe(200);
  const { number } = await until({ waitsFor: 'merge' });
  expect(await forge.call('owner', 'GET', `/pulls/${number}`)).toMatchObject({
    head: { repo: { id: fork.id } },
    base: { ref: 'main' },
  });
  expect([remote('branch', '--remotes', '--list', '*zeus*'), (await forge.pulls()).length]).toEqual(['', 1]);
});

test("the log of a job of Gitea's Actions reaches the agent, and a reply sends off no review that the user is still writing", async () => {
  const forge = await newRepository();
  const workflow = 'on: pull_request\njobs:\n  test:\n    runs-on: linux\n    steps:\n      - run: npm test\n';
  const { zeus, dir, until } = await teamOn(forge, { '.gitea/workflows/ci.yml': workflow });
  const agent = scriptedAgent({
    implementer: ({ task, write, verdict }) =>
      task === 'change' ? write(WORK) : verdict({ outcome: task === '01-ci' && 'unrelated', answer: 'See above.' }),
  });
  await zeus.build({ ...request(dir), ...agent.request, pr: true });
  await forge.failNextJob('npm error 503 from the registry');
  const { number } = await until({ waitsFor: 'you', rounds: 1 });
  expect(agent.turns('implementer', '01-ci')[0].prompt).toContain('npm error 503 from the registry');

  const unsent = {
    event: 'PENDING',
    body: 'Hm',
    comments: [{ path: 'calc.js', new_position: 1, body: 'Not sure yet.' }],
  };
  const { id } = await forge.call('owner', 'POST', `/pulls/${number}/reviews`, unsent);
  await forge.commentOnLine('maintainer', number, 'calc.js', 2, 'Why?');
  const replies = async () => byZeus(await forge.saidOnPull(number)).map(({ body }) => body.split('\n')[0]);
  await expect.poll(replies).toEqual([expect.stringContaining('unrelated to this change'), 'See above.']);
  expect((await forge.call('owner', 'GET', `/pulls/${number}/reviews/${id}`)).state).toBe('PENDING');
});
