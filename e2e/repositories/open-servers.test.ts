// A test that fails before it has closed its server, so that its runner never exits.
import { expect, test } from 'vitest';
import { Trials } from '../../dist/lib/project/checks/proof/trials.js';
import { UNWATCHED } from '../../dist/lib/project/checks/run-check.js';
import { poolOf, withWorktree } from '../../dist/lib/system/git/worktrees.js';
import { NO_GRANTS } from '../../dist/lib/system/sandbox/sandbox.js';
import { repository } from '../support/repositories.ts';
import { tempDir } from '../support/sandbox.ts';
import { BREAKING, SHOP, testing } from '../support/shop.ts';

const PATH = 'test/price.test.js';
const SERVES = "const server = require('net').createServer().listen(0); assert.equal(p.price(2), 4); server.close()";
const SELECTION = [{ path: PATH, names: ['doubles'] }];
const BROKEN = new Map(Object.entries(BREAKING));

function withTrials(use) {
  const dir = repository({ ...SHOP, [PATH]: testing('doubles', SERVES) });
  const commands = [{ name: 'test', command: 'node --test', runsTests: true }];
  const { signal } = new AbortController();
  const context = { ...UNWATCHED, subfolder: '', config: {}, broken: [], access: NO_GRANTS, timeoutMs: 60_000, signal };
  return withWorktree(poolOf(tempDir(), { id: 'run', dir, startedAt: 0 }), 'clean', 'HEAD', (worktree) =>
    use(new Trials({ cwd: worktree.path, stack: null, commands, worktree }, context)),
  );
}

test('a trial ends when its tests have reported, and not at its time limit', async () => {
  const trial = await withTrials(async (trials) => {
    await trials.begin(SELECTION, new Map());
    return trials.runForVerdict(BROKEN);
  });
  expect([trial.isCutOff, trial.failed.get('doubles')]).toEqual([false, expect.stringContaining('6 == 4')]);
});

test("so does the first run of tests that are known only by name, as a reviewer's are", async () => {
  const trial = await withTrials((trials) => trials.begin(SELECTION, BROKEN));
  expect([trial.isCutOff, trial.failed.get('doubles')]).toEqual([false, expect.stringContaining('6 == 4')]);
});
