import { expect, test } from 'vitest';
import { needsOf } from './needs.ts';

test("the jobs that run an agent or the project's code can go to any worker, and the others stay with its folder", () => {
  const portable = ['turn', 'check', 'cross', 'adopt_winner', 'land', 'survey'];
  const isPortable = (kind) => !needsOf({ settings: {} }, { kind, task: null }, () => []).home;

  expect([...portable, 'prepare', 'publish', 'apply', 'report', 'close'].filter(isPortable)).toEqual(portable);
});
