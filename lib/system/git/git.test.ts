import { expect, test } from 'vitest';
import { commitAll, repository } from '../../../e2e/support/repositories.ts';
import { git, writeFiles } from '../../../e2e/support/sandbox.ts';
import { filesIn, findCommit, pathsIn, readFileAt } from './git.ts';

test('a name that has moved is read anew, and so is a commit that was missing', async () => {
  const [dir, other] = [repository({ 'a.txt': 'old' }), repository({ 'a.txt': 'fetched' })];
  const commit = git(other, 'rev-parse', 'HEAD');
  const readAll = () =>
    Promise.all([readFileAt(dir, 'main', 'a.txt'), pathsIn(dir, 'main'), readFileAt(dir, commit, 'a.txt')]);
  expect(await readAll()).toEqual(['old', ['a.txt'], null]);

  commitAll(writeFiles(dir, { 'a.txt': 'new', 'b.txt': '' }));
  git(dir, 'fetch', other);
  expect(await readAll()).toEqual(['new', ['a.txt', 'b.txt'], 'fetched']);
});

test("one of Zeus's refs is found in its own file and when it is packed, and not once it is deleted", async () => {
  const dir = repository({ 'a.txt': '' });
  const [ref, commit] = ['refs/zeus/2030-01-01T00-00-00-000Z/인사', git(dir, 'rev-parse', 'HEAD')];
  const found = [await findCommit(dir, ref)];
  for (const command of [`update-ref ${ref} HEAD`, 'pack-refs --all', `update-ref -d ${ref}`]) {
    git(dir, ...command.split(' '));
    found.push(await findCommit(dir, ref));
  }
  expect(found).toEqual([null, commit, commit, null]);
});

test("a folder's files are read as each commit has them", async () => {
  const dir = repository({ 'docs/kept.md': 'same', 'docs/a b\t인사.md': 'old', 'other.md': '' });
  const readAll = async () => {
    const files = await filesIn(dir, git(dir, 'rev-parse', 'HEAD'), 'docs');
    return Object.fromEntries(await Promise.all(files.map(async ({ path, read }) => [path, await read()])));
  };
  expect(await readAll()).toEqual({ 'docs/kept.md': 'same', 'docs/a b\t인사.md': 'old' });
  commitAll(writeFiles(dir, { 'docs/a b\t인사.md': 'new' }));
  expect(await readAll()).toEqual({ 'docs/kept.md': 'same', 'docs/a b\t인사.md': 'new' });
});
