// A proof in a project whose checks run the same tests twice. The checks' times are given, so no clock decides.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { planChecks } from '../../dist/lib/project/checks/checks.js';
import { readChange } from '../../dist/lib/project/checks/proof/change.js';
import { measureChange } from '../../dist/lib/project/checks/proof/measure.js';
import { runChecks } from '../../dist/lib/project/checks/round.js';
import { UNWATCHED } from '../../dist/lib/project/checks/run-check.js';
import { measureOf } from '../../dist/lib/shared/jobs/measures.js';
import { poolOf, withWorktree } from '../../dist/lib/system/git/worktrees.js';
import { NO_GRANTS } from '../../dist/lib/system/sandbox/sandbox.js';
import { ADD, calculator, DOUBLE } from '../support/calculator.ts';
import { commitAll } from '../support/repositories.ts';
import { read, tempDir, writeFiles } from '../support/sandbox.ts';

const times = { 'SLOW=1 node --test': 60_000, 'node --test': 20_000 };

const context = {
  ...UNWATCHED,
  ...{ owner: 'test', subfolder: '', config: { check: Object.keys(times) }, isGuest: true, broken: [] },
  ...{ access: NO_GRANTS, timeoutMs: 200_000, signal: new AbortController().signal },
};

test.each([
  ['the quicker one proves the work alone', 'true', 0],
  ['the slower one is tried if only its test notices', 'process.env.SLOW', 3],
])('%s', async (_, isStrict, slowTrials) => {
  const dir = calculator();
  const doubles = `const { test } = require('node:test');
    test('doubles', () => {
      if (process.env.SLOW) require('fs').appendFileSync('slow.log', '.');
      if (${isStrict}) require('node:assert').equal(require('../calc.js').double(2), 4);
    });`;
  commitAll(writeFiles(dir, { 'calc.js': ADD + DOUBLE, 'test/double.test.js': doubles }));
  const change = await readChange(dir, 'HEAD^', 'HEAD');

  await withWorktree(poolOf(tempDir(), { id: 'run', dir, startedAt: 0 }), 'clean', 'HEAD', async (worktree) => {
    const bench = { worktree, ...(await planChecks(worktree, null, context)) };
    const now = measureOf(await runChecks(bench.cwd, bench.stack, bench.commands, context));
    const before = new Map([...now].map(([name, seen]) => [name, { ...seen, passed: ['adds'] }]));
    writeFiles(bench.cwd, { 'slow.log': '' });
    const { reactions } = await measureChange({ change, before, now, times, budgetMs: 0 }, bench, context);

    expect(reactions).toEqual([['doubles', 'notices']]);
    expect(read(join(bench.cwd, 'slow.log'))).toHaveLength(slowTrials);
  });
});
