import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { doTask, planFiles, TOOL } from '../support/projects.ts';
import { commitAll, milestoneIn, planned, repository, writeNamed } from '../support/repositories.ts';
import { gate, git, isAlive, never, read, tempDir, writeFiles } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { ownZeus, sharedServer } from '../support/zeus.ts';

// What a user does to a run's folder, branch and database while it is open.

const zeus = sharedServer();
const PLAN = '- [ ] Write `a.txt`\n- [ ] Write `b.txt` (depends on 1-1)\n';
const landings = (dir) => git(dir, 'log', '--format=%(trailers:key=Zeus-Task,valueonly)').match(/^\d.*/gm);

/** A run whose first task has landed, and whose second is at work until `goOn` is called. */
async function halfway(server = zeus(), dir = repository(planned(PLAN))) {
  const [working, go] = [gate(), gate()];
  async function implementer(turn) {
    if (turn.task === '1-2') await [working.open(), go.opened][1];
    // Its worktree may be gone by now.
    if (isAlive(turn.pid)) writeNamed(turn);
  }
  const agent = scriptedAgent({ implementer });
  const { id, branch } = await server.start({ ...milestoneIn(dir, agent), apply: true });
  await working.opened;
  return { id, dir, branch, agent, goOn: go.open };
}

test('a deleted branch is put back, with what had landed', async () => {
  const { id, dir, branch, agent, goOn } = await halfway();
  git(dir, 'branch', '--delete', '--force', branch);
  goOn();
  const run = await zeus().settled(id);
  expect(run).toMatchObject({
    result: 'SUCCESS',
    errors: [{ message: expect.stringContaining(`${branch} was deleted`) }],
  });
  expect([landings(dir), agent.turns('implementer', '1-1').length]).toEqual([['1-2', '1-1'], 1]);
  expect(read(dir, 'milestone.md')).toMatch(/^- \[x\].*\n- \[x\]/);
});

test('a commit that the user takes off the branch no longer counts as landed', async () => {
  const { id, dir, branch, goOn } = await halfway();
  git(dir, 'branch', '--force', branch, `${branch}^`);
  goOn();
  const run = await zeus().settled(id);
  expect(run.tasks[0]).toMatchObject({ status: 'failed', commit: null, reason: `Its commit was taken off ${branch}.` });
  expect([run.result === 'SUCCESS', existsSync(join(dir, 'a.txt'))]).toEqual([false, false]);
  expect(read(dir, 'milestone.md')).toMatch(/^- \[ \]/);
});

test('a commit that the user drops from main is neither pushed nor brought back, however often the work is applied', async () => {
  const start = commitAll(writeFiles(repository(planned(PLAN)), { 'secret.env': 'KEY=1' }), 'Oops');
  const { id, dir, branch, goOn } = await halfway(zeus(), start);
  git(dir, 'reset', '--hard', 'HEAD^');
  goOn();
  expect(await zeus().settled(id)).toMatchObject({ result: 'SUCCESS', applied: { ok: true } });
  expect((await zeus().api('POST', `/runs/${id}/apply`)).status).toBe(200);
  expect([landings(dir), existsSync(join(dir, 'secret.env'))]).toEqual([['1-2', '1-1'], false]);
  expect(git(dir, 'log', '--format=%s')).not.toContain('Oops');

  const remote = tempDir();
  git(remote, 'init', '--quiet', '--bare');
  git(dir, 'remote', 'add', 'origin', remote);
  const pushing = () => zeus().api('POST', `/runs/${id}/push`);
  expect(await pushing()).toMatchObject({ status: 409, body: { code: 'dropped_commit' } });
  expect(git(remote, 'for-each-ref')).toBe('');
  git(dir, 'branch', 'kept', `${branch}~2`);
  await pushing();
  expect(git(remote, 'rev-parse', branch)).toBe(git(dir, 'rev-parse', branch));
});

test('a moved folder pauses its run and is not made again, and the run goes on where the user says', async () => {
  const { id, dir, goOn } = await halfway();
  const there = join(tempDir(), '새 이름');
  renameSync(dir, there);
  expect(await zeus().settled(id)).toMatchObject({
    status: 'paused',
    halt: expect.stringContaining(`no longer in ${dir}.`),
  });
  goOn();
  await zeus().api('POST', `/runs/${id}/resume`);
  expect((await zeus().settled(id)).status).toBe('paused');
  expect(await zeus().api('POST', `/runs/${id}/apply`)).toMatchObject({
    status: 409,
    body: { code: 'folder_missing' },
  });
  expect(await zeus().cli(['move', id, repository(planned(PLAN))])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('does not hold the project'),
  });

  expect((await zeus().cli(['move', id, '.'], { cwd: there })).exitCode).toBe(0);
  expect(await zeus().settled(id)).toMatchObject({
    result: 'SUCCESS',
    dir: there,
    tasks: [{ attempts: 1 }, { attempts: 1 }],
  });
  expect([landings(there), existsSync(dir)]).toEqual([['1-2', '1-1'], false]);
  expect(git(there, 'worktree', 'list').split('\n')).toHaveLength(1);
});

test('a run whose folder is deleted can be cancelled and deleted, and the folder stays gone', async () => {
  const { id, dir } = await halfway();
  rmSync(dir, { recursive: true, maxRetries: 5 });
  expect((await zeus().cli(['cancel', id])).exitCode).toBe(0);
  expect(await zeus().cli(['delete', id])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('Add --yes') });
  expect((await zeus().cli(['delete', id, '--yes'])).exitCode).toBe(0);
  expect([(await zeus().api('GET', `/runs/${id}`)).status, existsSync(dir)]).toEqual([404, false]);
});

test('a second data folder refuses a live run, and names the first', async () => {
  const { id, dir, agent, goOn } = await halfway();
  const other = await ownZeus(agent.env);
  for (const more of [[], ['--fresh']])
    expect(await other.cli(['milestone', '--dir', dir, '--yes', ...more])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(`whose data folder is ${zeus().home}.`),
    });
  goOn();
  expect((await zeus().settled(id)).result).toBe('SUCCESS');
});

test('a backup from before or in the middle of the work is restored after the end, and nothing is done again', async () => {
  const first = await (await ownZeus()).serve();
  const [working, go] = [gate(), gate()];
  const implementer = async (turn) =>
    [await (turn.task === '1-2' && [working.open(), go.opened][1]), writeNamed(turn)][1];
  const agent = scriptedAgent({ implementer });
  const dir = repository(planned(PLAN));
  const [before, midway] = [join(tempDir(), 'before'), join(tempDir(), 'midway')];
  const asked = await first.build({ ...milestoneIn(dir, agent), yes: false, apply: true });
  await first.cli(['backup', before]);
  const finished = first.answer(asked, 'approve');
  await working.opened;
  await first.cli(['backup', midway]);
  go.open();
  const commits = (await finished).tasks.map(({ commit }) => ({ commit }));
  await first.kill('SIGTERM');
  const plan = read(dir, 'milestone.md');

  for (const [file, isBranchGone] of [[midway], [before], [midway, true]]) {
    if (isBranchGone) git(dir, 'branch', '--delete', asked.branch);
    const restored = await ownZeus();
    expect((await restored.cli(['restore', file])).exitCode).toBe(0);
    await restored.serve();
    const run = await (file === before ? restored.answer(asked, 'approve') : restored.settled(asked.id));
    expect(run).toMatchObject({ result: 'SUCCESS', tasks: commits });
    expect([landings(dir), agent.turns().length, read(dir, 'milestone.md')]).toEqual([['1-2', '1-1'], 2, plan]);
    await restored.kill('SIGTERM');
  }
});

test('a follow-up that is cancelled and deleted leaves no report, and is no earlier request of the next', async () => {
  const planning = gate();
  const planner = ({ prompt, write }) =>
    prompt.includes('Add colours')
      ? [planning.open(), never()][1]
      : write(planFiles({ [prompt.includes('Add b') ? 'b' : 'a']: {} }));
  const agent = scriptedAgent({ planner, implementer: doTask });
  const first = await zeus().build({ description: TOOL, review: false, ...agent.request });
  const report = () => read(first.dir, 'docs/zeus/zeus-report.md');
  const original = report();
  const followUp = async (description) =>
    (await zeus().api('POST', `/runs/${first.id}/follow-up`, { description })).body.id;
  const dropped = await followUp('Add colours');
  await planning.opened;
  await zeus().api('POST', `/runs/${dropped}/cancel`);
  await zeus().settled(dropped);
  expect((await zeus().api('DELETE', `/runs/${dropped}`)).status).toBe(200);
  expect(report()).toBe(original);
  expect(await zeus().settled(await followUp('Add b'))).toMatchObject({ result: 'SUCCESS', followsUp: [TOOL] });
});
