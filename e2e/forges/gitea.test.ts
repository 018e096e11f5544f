import { expect, test, vi } from 'vitest';
import { testsOf, WORK, writingInTurn } from '../support/calculator.ts';
import { sharedGitea } from '../support/forges/gitea.ts';
import { byZeus, checkoutOn, teamOn } from '../support/forges/team.ts';
import { commitAll } from '../support/repositories.ts';
import { git, writeFiles } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { story } from './story.ts';

const newRepository = sharedGitea();
const PATIENTLY = { timeout: 60_000, interval: 200 };
const request = (dir) => ({
  kind: 'change',
  dir,
  description: 'Add double',
  review: false,
  ...scriptedAgent({ implementer: writingInTurn(WORK) }).request,
});

test.each([
  ["with a token that is no administrator's", 'writer'],
  ['from a fork', 'contributor'],
])('on a real Gitea, a labelled issue is seen through to its merge %s', async (_how, login) =>
  story(await newRepository(login)),
);

test("with a token that is no administrator's, a maintainer's request for changes holds the merge, and a stacked pull request outlives it", async () => {
  const forge = await newRepository('writer');
  const { zeus, dir, set, until, listed, remote } = await teamOn(forge);
  const agent = scriptedAgent({
    implementer: ({ task, write, verdict }) => (task === 'change' ? write(WORK) : verdict({ outcome: 'no_reply' })),
  });
  const run = await zeus.build({ ...request(dir), ...agent.request, pr: true });
  await forge.review('maintainer', 1, 'REQUEST_CHANGES');
  const file = { content: btoa('More'), branch: run.branch, new_branch: 'more' };
  await forge.call('maintainer', 'POST', '/contents/more.txt', file);
  await forge.call('maintainer', 'POST', '/pulls', { title: 'More', head: 'more', base: run.branch });
  await set({ merge: 'merge' });
  await until({ waitsFor: 'review', rounds: 1, detail: 'maintainer has asked for changes, and has yet to approve.' });

  await forge.review('maintainer', 1, 'APPROVED');
  await expect.poll(listed).toEqual([]);
  expect([await forge.isOpen(1), await forge.isOpen(2)]).toEqual([false, true]);
  expect(remote('rev-parse', `origin/${run.branch}`)).toBe(run.tasks[0].commit);
  expect((await zeus.api('GET', `/runs/${run.id}/project`)).body).toMatchObject({
    hasBranch: false,
    pull: { status: 'merged', detail: expect.stringContaining('stays on the remote') },
  });

  const doctor = async (token) =>
    (await zeus.cli(['doctor', '--dir', dir], { env: { GITEA_TOKEN: forge.tokens[token] } })).stdout;
  expect(await doctor('writer')).toMatch(
    /\ncan +Push a branch\n[\s\S]*\ncan't +Ask who may write[\s\S]*\ncan +Merge\n/,
  );
  expect(await doctor('reading')).toMatch(
    /can't +Push a branch[\s\S]*can't +Comment. The token lacks the scope write:issue/,
  );
  expect((await forge.call('owner', 'GET', '/issues?state=all&page=2')).length).toBe(0);
});

test('the client reads what Gitea says of who may write, of a cancelled job and of a refused merge, and attaches a picture once', async () => {
  const forge = await newRepository();
  const workflow = 'on: pull_request\njobs:\n  test:\n    runs-on: linux\n    steps:\n      - run: npm test\n';
  const { pushAsColleague } = checkoutOn(forge, { '.gitea/workflows/ci.yml': workflow });
  const client = forge.clientOf('writer');
  await vi.waitFor(
    () => forge.call('writer', 'POST', '/contents/a.txt', { content: btoa('a'), new_branch: 'work' }),
    PATIENTLY,
  );
  // Gitea counts how far a pull request is behind as it opens it. After a push it does so only a moment later.
  pushAsColleague('main', { 'b.txt': 'b' });
  const { head } = await client.openPull({ branch: 'work', base: 'main', title: 'Work', body: '', isDraft: false });
  await forge.failNextJob('', 'RESULT_CANCELLED');
  await expect.poll(async () => (await client.ci(head)).jobs).toMatchObject([{ state: 'cancelled' }]);

  const standings = (...logins) => Promise.all(logins.map((login) => client.standingOf({ login })));
  expect(await standings('maintainer', 'owner', 'stranger')).toEqual(['writer', 'writer', 'outsider']);
  const units_map = { 'repo.code': 'read', 'repo.issues': 'read', 'repo.pulls': 'read' };
  const readers = await forge.call('owner', 'POST', '//orgs/team/teams', {
    name: 'readers',
    permission: 'read',
    units_map,
  });
  await forge.call('owner', 'PUT', `//teams/${readers.id}/members/contributor`);
  await forge.call('owner', 'PUT', '/teams/readers');
  expect(await standings('maintainer', 'contributor', 'stranger')).toEqual(['unknown', 'unknown', 'outsider']);
  for (const by of ['maintainer', 'contributor']) await forge.review(by, 1, 'REQUEST_CHANGES');
  const { objectors } = await client.discussion(1);
  expect(await Promise.all(objectors.map(client.standingOf))).toEqual(['writer', 'unknown']);

  await forge.call('owner', 'POST', '/branch_protections', {
    rule_name: 'main',
    block_on_outdated_branch: true,
    enable_status_check: true,
    status_check_contexts: ['none'],
  });
  expect((await forge.clientOf('stranger').merge(1, head, 'merge')).is).toBe('not_allowed');

  const png = new Uint8Array([137, 80, 78, 71]);
  const addresses = [await client.attach(1, 'after.png', png), await client.attach(1, 'after.png', png)];
  expect([addresses[1], new Uint8Array(await (await fetch(addresses[0])).arrayBuffer())]).toEqual([addresses[0], png]);

  await expect.poll(async () => (await client.merge(1, head, 'merge')).is).toBe('needs_checks');
  await forge.call('owner', 'PATCH', '/branch_protections/main', { enable_status_check: false });
  await expect.poll(async () => (await client.merge(1, head, 'merge'))?.is).toBe('behind');
});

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

test("a run that may not push is PARTIAL until it is pushed to a fork, and then goes to its upstream's default branch", async () => {
  const forge = await newRepository('contributor');
  const { zeus, dir, until, fork } = await teamOn(forge);
  git(dir, 'switch', '--quiet', '--create', 'only-here');
  const refused = await zeus.build({ ...request(dir), pr: true });
  expect(refused).toMatchObject({
    result: 'PARTIAL',
    pushed: null,
    shortfalls: [expect.stringContaining('was not pushed')],
  });

  await fork();
  for (const _ of [1, 2])
    expect((await zeus.api('POST', `/runs/${refused.id}/push`)).body).toMatchObject({
      result: 'SUCCESS',
      shortfalls: [],
    });
  const { number } = await until({ waitsFor: 'merge' });
  expect(await forge.call('owner', 'GET', `/pulls/${number}`)).toMatchObject({
    head: { repo: { owner: { login: 'contributor' } } },
    base: { ref: 'main' },
  });
  expect([(await forge.call('owner', 'GET', '/branches')).length, (await forge.pulls()).length]).toEqual([1, 1]);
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

test("each pull request of a watched repository gets one comment and a status, and a stranger's only on a writer's word", async () => {
  const forge = await newRepository('writer');
  const { zeus, dir, set } = await teamOn(forge);
  const comments = (number) => async () => byZeus(await forge.saidOnPull(number)).map(({ body }) => body);
  const add = async (by, route, path, content, where) =>
    (
      await vi.waitFor(
        () => forge.call(by, 'POST', `${route}/contents/${path}`, { content: btoa(content), ...where }),
        PATIENTLY,
      )
    ).commit.sha;
  const first = await add('maintainer', '', 'half.js', 'exports.half = (a) => a / 2;\n', { new_branch: 'half' });
  await forge.call('maintainer', 'POST', '/pulls', { title: 'Add half', head: 'half', base: 'main' });
  await set({ verify: {} });
  await expect.poll(comments(1)).toEqual([expect.stringMatching(/Not proved[\s\S]*has no test/)]);
  await expect.poll(() => forge.verdictsOn(first)).toMatchObject([{ state: 'failure' }]);
  const halves = testsOf({ halves: "require('../half.js').half(4) === 2" });
  const second = await add('maintainer', '', 'test/half.test.js', halves, { branch: 'half' });
  await expect.poll(() => forge.verdictsOn(second)).toMatchObject([{ state: 'success' }]);
  expect(await comments(1)()).toEqual([expect.stringContaining('Proved')]);

  const { full_name: theirs } = await forge.call('stranger', 'POST', '/forks', {});
  const head = await add('stranger', `//repos/${theirs}`, 'README.md', '# Calc\n', {
    branch: 'main',
    new_branch: 'docs',
  });
  await forge.call('stranger', 'POST', '/pulls', { title: 'Docs', head: 'stranger:docs', base: 'main' });
  const word = `/zeus verify ${head.slice(0, 16)}`;
  await forge.commentOnPull('stranger', 2, word);
  await expect.poll(comments(2)).toEqual([expect.stringContaining(word)]);
  expect((await zeus.api('GET', '/runs')).body.runs).toHaveLength(2);
  await forge.commentOnPull('maintainer', 2, word);
  await expect.poll(comments(2)).toEqual([expect.stringContaining('No test is needed')]);

  // The user's own branch gets its pull request with the evidence.
  await set({ verify: null });
  git(dir, 'switch', '--quiet', '--create', 'double');
  commitAll(writeFiles(dir, WORK), 'Add double');
  expect((await zeus.cli(['verify', '--dir', dir, '--pr'])).stdout).toMatch(/^SUCCESS[\s\S]*\/pulls\/3/);
  expect(await forge.call('owner', 'GET', '/pulls/3')).toMatchObject({
    title: 'Add double',
    body: expect.stringMatching(/Proved[\s\S]*doubles/),
  });
});
