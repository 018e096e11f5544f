// What Zeus makes of all that GitHub and GitLab can answer. What it then does is tested beside its rules.
import { describe, expect, test } from 'vitest';
import { inWords } from '../../lib/core/messages/index.ts';
import { pullOn } from '../support/forges/client.ts';
import { Refused } from '../support/forges/stand-in.ts';

const FINE_GRAINED = { permissions: ['actions', 'statuses', 'contents'] };
const TIME_OUT = 'The job has exceeded the maximum execution time of 10m0s';

const notesOf = async (lacks) =>
  Object.fromEntries(inWords(await lacks(), 'en').map(([name, { can, note }]) => [name, `${can}: ${note}`]));

describe('GitHub', () => {
  test('every status and conclusion of a job has its state, and a time-out is a failure', async () => {
    const { job, states, client, head } = await pullOn('GitHub');
    const expected = {
      ...{ queued: 'pending', in_progress: 'pending', requested: 'pending', pending: 'pending', waiting: 'held' },
      ...{ success: 'passed', neutral: 'passed', failure: 'failed', timed_out: 'failed' },
      ...{ cancelled: 'cancelled', action_required: 'held' },
    };
    for (const word of [...Object.keys(expected), 'skipped']) job(word, word, { workflow: word });
    job('slow', 'cancelled', { note: TIME_OUT });
    expect(await states()).toEqual({ ...expected, slow: 'failed' });
    expect((await client.ci(head)).jobs.find(({ name }) => name === 'slow').summary).toBe(TIME_OUT);
  });

  test('a workflow counts without a job: while it awaits approval, between two jobs, or when it can not start', async () => {
    const { job, states } = await pullOn('GitHub');
    job('build', 'success', { workflow: 'between' });
    for (const [workflow, word] of Object.entries({
      between: 'in_progress',
      fork: 'action_required',
      broken: 'startup_failure',
      old: 'stale',
    }))
      job('', word, { workflow, isWholeRun: true });
    expect(await states()).toEqual({
      build: 'passed',
      between: 'pending',
      fork: 'held',
      broken: 'failed',
      old: 'cancelled',
    });
  });

  test("only the latest of each counts, one workflow hides no other's job, and Zeus's own status is no job", async () => {
    const { job, client, head, world } = await pullOn('GitHub');
    job('test', 'cancelled');
    job('test', 'success', { start: 2 });
    job('build', 'failure', { workflow: 'Linux' });
    job('build', 'success', { workflow: 'Mac' });
    for (const word of ['failure', 'success']) job('scan', word, { app: 'scanner' });
    for (const state of ['error', 'pending'])
      world.statuses.push({ id: world.id(), commit: head, name: 'deploy', state, text: '' });
    await (await client.ci(head)).verdict.post({ isProved: false, text: 'Not proved.' });
    const { jobs, verdict } = await client.ci(head);
    expect([jobs.map(({ name, state }) => `${name} ${state}`), verdict.text, world.statuses.at(-1).state]).toEqual([
      ['test passed', 'build failed', 'build passed', 'scan passed', 'deploy pending'],
      'Not proved.',
      'failure',
    ]);
  });

  test('a fine-grained token reads workflow runs, and the merge state covers the checks that it can not read', async () => {
    const { job, states, client, world, head, gate } = await pullOn('GitHub', { access: FINE_GRAINED });
    job('test', 'success');
    job('scan', 'failure', { app: 'scanner' });
    expect([await states(), await gate(true)]).toEqual([{ test: 'passed' }, { is: 'needs_checks' }]);
    world.access.permissions = [];
    expect(inWords(await client.ci(head), 'en')).toMatchObject({
      unseen: expect.stringContaining('403'),
      verdict: null,
    });
  });

  test('every merge state has its gate, and only a clean one allows a merge', async () => {
    const { gate, pull } = await pullOn('GitHub');
    const expected = {
      CLEAN: 'clean',
      HAS_HOOKS: 'clean',
      UNKNOWN: 'unknown',
      BEHIND: 'behind',
      BLOCKED: 'blocked',
      DIRTY: 'blocked',
      DRAFT: 'blocked',
    };
    for (const [mergeState, is] of Object.entries(expected)) {
      pull.mergeState = mergeState;
      expect([mergeState, (await gate(false)).is]).toEqual([mergeState, is]);
    }
  });

  test.each([
    [
      'a classic token without `workflow`',
      { scopes: ['repo'] },
      { workflows: 'false: The token lacks the scope workflow.' },
    ],
    [
      'a fine-grained token without Actions',
      { permissions: ['statuses'] },
      {
        ci: 'false: The token lacks "Actions: read".',
        merge: expect.stringMatching(/^null: .*needs "Contents: write"/),
      },
    ],
    [
      'the owner of a fork',
      { role: 'read' },
      {
        writers: expect.stringMatching(/^false: Zeus follows/),
        merge: 'false: The account may not write to the repository.',
      },
    ],
  ])('it is said what %s lacks, without a write', async (_token, access, expected) => {
    const { lacks, world } = await pullOn('GitHub', { access });
    expect(await notesOf(lacks)).toMatchObject(expected);
    expect(world.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
  });

  test('where it may not ask who may write, other signs settle it, and without those it is unknown', async () => {
    const { forge, world, standings, client, head } = await pullOn('GitHub', { access: { role: 'read' } });
    for (const by of ['maintainer', 'hidden', 'stranger']) forge.commentOnPull(by, 1, 'Why?');
    expect(await standings()).toEqual({ maintainer: 'writer', hidden: 'writer', stranger: 'outsider' });
    world.before = ({ url }) => {
      if (url.pathname.includes('/assignees/')) throw new Refused(403, 'Forbidden');
    };
    expect(await standings()).toEqual({ maintainer: 'writer', hidden: 'unknown', stranger: 'unknown' });
    expect((await client.merge(1, head, 'merge')).is).toBe('not_allowed');
  });
});

describe('GitLab', () => {
  test('every status of a job has its state', async () => {
    const { job, states } = await pullOn('GitLab');
    const underWay = ['created', 'waiting_for_resource', 'preparing', 'pending', 'running', 'scheduled', 'canceling'];
    const expected = {
      ...Object.fromEntries(underWay.map((word) => [word, 'pending'])),
      ...{ success: 'passed', failed: 'failed', canceled: 'cancelled', manual: 'held', 'a new word': 'held' },
    };
    for (const word of [...Object.keys(expected), 'skipped']) job(word, word);
    job('allowed to fail', 'failed', { mayFail: true });
    job('optional', 'manual', { mayFail: true });
    expect(await states()).toEqual({ ...expected, 'allowed to fail': 'passed' });
  });

  test("the request's own pipeline counts, also on a merged result, and the verdict goes into no other", async () => {
    const { job, states, client, head, push, world } = await pullOn('GitLab');
    expect((await client.ci(head, 1)).verdict).toBeNull();
    job('test', 'failed', { commit: 'merged', mergedFrom: head });
    await (await client.ci(head, 1)).verdict.post({ isProved: true, text: 'Proved.' });
    expect([await states(), world.statuses]).toMatchObject([
      { test: 'failed' },
      [{ commit: 'merged', state: 'success' }],
    ]);

    const next = push('work');
    expect(await client.ci(next, 1)).toEqual({ jobs: [], unseen: null, verdict: null });
    job('', 'failed', { commit: next, yamlErrors: 'jobs:test config is invalid' });
    expect((await client.ci(next, 1)).jobs).toMatchObject([
      { state: 'failed', summary: 'jobs:test config is invalid' },
    ]);
    world.access.readsPipelines = false;
    expect(inWords((await client.ci(next, 1)).unseen, 'en')).toContain('may not read');
  });

  test('every merge status has its gate, and only `mergeable` allows a merge', async () => {
    const { gate, pull } = await pullOn('GitLab');
    const expected = {
      clean: ['mergeable'],
      unknown: ['unchecked', 'checking', 'preparing', 'approvals_syncing', 'not_open'],
      behind: ['need_rebase'],
      open_threads: ['discussions_not_resolved'],
      needs_review: ['not_approved', 'requested_changes'],
      needs_checks: ['ci_must_pass', 'ci_still_running', 'status_checks_must_pass', 'security_policy_pipeline_check'],
      blocked: [
        ...['commits_status', 'conflict', 'draft_status', 'jira_association_missing', 'merge_request_blocked'],
        ...['merge_time', 'security_policy_violations', 'locked_paths', 'locked_lfs_files', 'title_regex'],
      ],
    };
    for (const [is, words] of Object.entries(expected))
      for (const mergeState of words) {
        pull.mergeState = mergeState;
        expect([mergeState, (await gate(true)).is]).toEqual([mergeState, is]);
      }
  });

  test('a 401 for an account that may not merge is told from an expired token', async () => {
    const { client, head, world, lacks, gate } = await pullOn('GitLab', { access: { role: 'write' } });
    const notAllowed = { is: 'not_allowed', cause: 'The token is valid, but its account lacks the right.' };
    expect(inWords([await gate(true), await client.merge(1, head, 'merge')], 'en')).toEqual([notAllowed, notAllowed]);
    expect(await notesOf(lacks)).toEqual({ merge: 'false: The account may not merge into main.' });
    world.access.scopes = ['read_api'];
    expect(await notesOf(lacks)).toMatchObject({ open: 'false: The token lacks the scope api.' });
    world.token = 'another';
    await expect(client.merge(1, head, 'merge')).rejects.toMatchObject({ code: 'forge_login' });
  });

  test('a note in a thread that was resolved before it is still heard, and a picture is uploaded', async () => {
    const { forge, client, world } = await pullOn('GitLab');
    const { id } = forge.commentOnLine('maintainer', 1, 'a.js', 1, 'Rename it.');
    await client.resolveThread(1, `d${id}`);
    world.say(1, { by: 'maintainer', body: 'Still wrong.', path: 'a.js', thread: id, resolvedAt: world.now() });
    expect((await client.discussion(1)).comments.map(({ isSettled }) => isSettled)).toEqual([true, false]);
    expect(await client.attach(1, 'after.png', new Uint8Array([137, 80]))).toMatch(/^http.*\/uploads\/\d+\/after.png$/);
    expect(world.uploads).toEqual([{ name: 'after.png', bytes: Buffer.from([137, 80]) }]);
  });
});

describe.each(['GitHub', 'GitLab'])('%s', (name) => {
  test('a bot is no writer, whatever its rights', async () => {
    const { forge, standings } = await pullOn(name);
    for (const by of ['maintainer', 'stranger', 'reviewer']) forge.commentOnPull(by, 1, 'Why?');
    expect(Object.values(await standings())).toEqual(['writer', 'outsider', 'bot']);
  });

  test("an administrator is told of each of the branch's rules in turn, and of its merge queue", async () => {
    const rules = { approval: true, resolvedThreads: true, upToDate: true };
    const { forge, client, world, push, head, gate } = await pullOn(name, { rules });
    const shown = async () => (await gate(true)).is;
    forge.commentOnLine('maintainer', 1, 'a.js', 1, 'Rename it.');
    push('main');
    expect(await shown()).toBe('needs_review');
    forge.review('maintainer', 1, 'APPROVED');
    expect((await client.discussion(1)).approvals).toEqual([{ login: 'maintainer', at: world.item(1).at }]);
    const { is, threads } = await gate(true);
    expect([is, threads]).toEqual(['open_threads', [(await client.discussion(1)).comments[0].thread.id]]);
    await client.resolveThread(1, threads[0]);
    expect(await shown()).toBe('behind');
    Object.assign(world.rules, { upToDate: false, queue: true });
    expect(await shown()).toBe('needs_queue');
    await client.enqueue(1, head, 'merge');
    expect(await shown()).toBe('queued');
    await client.dequeue(1);
    expect(world.item(1)).toMatchObject({ state: 'open', isQueued: false });
  });

  test('a branch that another pull request is stacked on is known', async () => {
    const { client, world, push } = await pullOn(name);
    expect(await client.isBaseOfAny('work')).toBe(false);
    push('more', 'work');
    world.add({ by: 'maintainer', title: 'More', body: '', branch: 'more', base: 'work' });
    expect(await client.isBaseOfAny('work')).toBe(true);
  });
});

test.each(['GitHub', 'GitLab'])(
  'on %s, open pull requests have their author, and a comment is edited',
  async (name) => {
    const { client, head } = await pullOn(name);
    expect(await client.openPulls()).toMatchObject([{ head, author: { login: 'owner' }, isFromElsewhere: false }]);
    await client.commentOnPull(1, 'Not proved');
    await client.commentOnPull(1, 'Proved', (await client.pullComments(1))[0].id);
    expect(await client.pullComments(1)).toMatchObject([{ body: 'Proved' }]);
  },
);
