import { expect, test } from 'vitest';
import { queueUp } from '../support/batches.ts';
import { rehearsal } from '../support/rehearsal.ts';
import { git } from '../support/sandbox.ts';
import { trappedGit } from '../support/trapped-git.ts';
import { ownZeus, statuses } from '../support/zeus.ts';

const landings = ({ dir, branch }) =>
  git(dir, 'log', '--reverse', '--format=%(trailers:key=Zeus-Task,valueonly)', branch).match(/^\w$/gm).join('');

test('tasks that wait together are checked once and land as a commit each, also if Zeus is killed before it says so', async () => {
  const traps = trappedGit({ landed: '*"update-ref -d refs/zeus/"*/a' });
  const own = await (await ownZeus({ PATH: traps.PATH })).serve();
  const { id, agent, checked } = await queueUp(own, { a: {}, b: {}, c: {} });
  const release = await traps.reached('landed');
  expect(checked()).toEqual(['a b c']);
  expect((await own.api('POST', `/runs/${id}/tasks/c/skip`)).body.detail).toBe('Task c is joining the branch now.');
  await own.kill();
  release();
  const run = await (await own.serve()).settled(id);

  expect([run.result, landings(run), git(run.dir, 'for-each-ref', 'refs/zeus')]).toEqual(['SUCCESS', 'abc', '']);
  for (const { key, commit } of run.tasks.filter(({ key }) => key.length === 1)) {
    expect(git(run.dir, 'show', '--format=', '--name-only', commit)).toBe(`${key}.txt`);
    expect(agent.turns('implementer', key)).toHaveLength(1);
  }
});

test('a batch that fails is split, and only the task that breaks it is blamed', async () => {
  const { id, checked } = await queueUp(rehearsal, { a: {}, x: {}, y: {}, z: {} });
  const run = await rehearsal.settled(id);

  expect(checked().slice(0, 4)).toEqual(['a x y z', 'a x', 'a x y z', 'a x y']);
  expect(landings(run)).toBe('axz');
  expect(run.tasks.filter(({ attempts }) => attempts > 1)).toMatchObject([{ key: 'y', status: 'failed' }]);
});

test("no batch takes a task past a conflict, its own verification or the guard on the project's checks", async () => {
  const { id } = await queueUp(rehearsal, {
    a: { shared: 'mine' },
    b: { shared: 'theirs' },
    c: { 'package.json': { scripts: { test: 'ls base.txt' } } },
    d: {},
    e: { verify: '! ls a.txt' },
  });
  const run = await rehearsal.until(id, ({ tasks }) => tasks.some(({ key, attempts }) => key === 'e' && attempts > 1));
  const events = rehearsal.events(id);
  const consulted = events.filter(({ type, role }) => type === 'turn' && role === 'architect').map(({ task }) => task);

  expect(statuses(run)).toMatchObject({ a: 'completed', d: 'completed' });
  expect(landings(run)).toMatch(/^ad[^e]*$/);
  expect(new Set(consulted)).toEqual(new Set(['b', 'c']));
});
