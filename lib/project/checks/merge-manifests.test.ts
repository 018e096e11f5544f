import { expect, test } from 'vitest';
import { mergeManifests } from './merge-manifests.ts';

const text = (manifest) => `${JSON.stringify(manifest, null, '\t')}\n`.replaceAll('\n', '\r\n');

test('both sides keep what they added and removed, in the layout that the file has', () => {
  const base = { name: 'a', scripts: { test: 't' }, dependencies: { m: '1', old: '1' } };
  const ours = {
    ...base,
    scripts: { test: 't', lint: 'l' },
    dependencies: { m: '1', z: '1' },
    devDependencies: { y: '1' },
  };
  const theirs = { ...base, dependencies: { b: '1', m: '2', old: '1' }, devDependencies: { x: '1' } };
  expect(mergeManifests(text(base), text(ours), text(theirs))).toBe(
    text({ ...ours, dependencies: { b: '1', m: '2', z: '1' }, devDependencies: { x: '1', y: '1' } }),
  );
});

test('two versions of one dependency, or broken JSON, are left for the architect', () => {
  expect(mergeManifests('{}', text({ dependencies: { a: '1' } }), text({ dependencies: { a: '2' } }))).toBeNull();
  expect(mergeManifests('{}', '{', '{}')).toBeNull();
});
