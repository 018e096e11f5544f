// Is a real commit proved as its maintainers wrote it, and no longer once its tests assert nothing?
// Arguments: CLONE@COMMIT, any number of times, with `:refactoring` behind one that keeps behaviour.
// The clones are only read. One may have a zeus.config.json in its folder.

import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { groupBy } from '../../lib/core/rules/group-by.ts';
import { planChecks } from '../../lib/project/checks/checks.ts';
import { firstLine } from '../../lib/project/checks/diagnostics/reading.ts';
import { readProjectConfig } from '../../lib/project/checks/project-config.ts';
import type { Change } from '../../lib/project/checks/proof/change.ts';
import { readChange } from '../../lib/project/checks/proof/change.ts';
import { proofOf } from '../../lib/project/checks/proof/claims.ts';
import { measureChange, withoutTrials } from '../../lib/project/checks/proof/measure.ts';
import { timesOf, totalOf } from '../../lib/project/checks/proof/quickest.ts';
import { selectionOf } from '../../lib/project/checks/proof/selection.ts';
import { needsTrials } from '../../lib/project/checks/proof/subject.ts';
import type { Workbench } from '../../lib/project/checks/proof/trials.ts';
import { Trials } from '../../lib/project/checks/proof/trials.ts';
import type { Seen } from '../../lib/project/checks/results/seen.ts';
import { seenIn } from '../../lib/project/checks/results/seen.ts';
import { runChecks } from '../../lib/project/checks/round.ts';
import type { CheckContext, Outcome } from '../../lib/project/checks/run-check.ts';
import { UNWATCHED } from '../../lib/project/checks/run-check.ts';
import { measureOf } from '../../lib/shared/jobs/measures.ts';
import { commitTree, git } from '../../lib/system/git/git.ts';
import type { Worktree } from '../../lib/system/git/worktree-list.ts';
import type { Pool } from '../../lib/system/git/worktrees.ts';
import { moveWorktree, poolOf, withWorktree } from '../../lib/system/git/worktrees.ts';
import { NO_GRANTS } from '../../lib/system/sandbox/sandbox.ts';
import { newFolder } from '../support/zeus.ts';
import { withoutAssertions } from './strip.ts';

const isVerbose = Boolean(process.env.ZEUS_PROOF_VERBOSE);
/** The search for weak spots changes no verdict, so it runs only where its time is to be measured. So does the suite. */
const budgetMs = Number(process.env.ZEUS_PROOF_MS ?? 0);

const context: CheckContext = {
  ...UNWATCHED,
  ...{ owner: 'bench', subfolder: '', config: {}, builds: false, isGuest: true, broken: [], access: NO_GRANTS },
  timeoutMs: 600_000,
  signal: new AbortController().signal,
};

async function benchAt(pool: Pool, worktree: Worktree, commit: string): Promise<Workbench> {
  await moveWorktree(pool, worktree, commit);
  const planned = await planChecks(worktree, null, context);
  if (planned.installed?.ok === false) throw new Error(planned.installed.output);
  return { ...planned, worktree };
}

const wholeRun = ({ cwd, stack, commands }: Workbench) => runChecks(cwd, stack, commands, context);

/** For a verdict alone, only the files that the commit touches are run, since no other test's result is asked about. */
async function measureBase(bench: Workbench, { tests }: Change): Promise<Map<string, Seen>> {
  if (budgetMs > 0) return measureOf(await wholeRun(bench));
  const there = tests.filter(({ path }) => existsSync(join(bench.worktree.path, path)));
  const trials = new Trials(bench, context);
  const { passed = [] } = there.length > 0 ? await trials.begin(selectionOf(there), new Map()) : {};
  await trials.end();
  const seen = seenIn(
    true,
    [...passed].map((id) => ({ id, status: 'passed' })),
    [],
    '',
  );
  return new Map(bench.commands.map(({ name }) => [name, seen]));
}

/** `whole` has the results of all checks on the work. */
async function verdictOn(
  bench: Workbench,
  change: Change,
  before: Map<string, Seen>,
  isRefactoring = false,
  whole: Outcome[] = [],
) {
  const startedAt = Date.now();
  const subject = {
    change,
    before,
    now: measureOf(whole),
    times: timesOf(whole),
    budgetMs,
    isRefactoring,
    hasVerify: false,
  };
  const measured = needsTrials(subject) ? await measureChange(subject, bench, context) : withoutTrials(change);
  const proof = proofOf({ measured, change, passing: [], flaky: [], declared: { isRefactoring }, review: {} });
  if (isVerbose) console.error(JSON.stringify(proof));
  const [{ strength = 'missing', doubt = '' } = {}] = proof.claims;
  return { strength, shown: doubt || strength, seconds: ((Date.now() - startedAt) / 1000).toFixed(1) };
}

async function strippedCommit({ path }: Worktree, base: string, { files, tests }: Change): Promise<string> {
  for (const file of files.filter((one) => tests.some((test) => test.path === one.path)))
    await writeFile(join(path, file.path), `${withoutAssertions(file)}\n`);
  await git(path, ['add', '--', ...tests.map((test) => test.path)]);
  return commitTree(path, await git(path, ['write-tree']), [base], 'Without assertions');
}

async function row(pool: Pool, worktree: Worktree, name: string, argument: string) {
  const [named = '', declared] = argument.split(':');
  const [commit = '', base = ''] = (await git(pool.repo, ['rev-parse', named, `${named}^`])).split('\n');
  const change = await readChange(pool.repo, base, commit);
  if (change.code.length === 0) return void console.log(`| ${name} | ${commit.slice(0, 7)} | needs_no_test | | |`);
  const before = await measureBase(await benchAt(pool, worktree, base), change);
  const whole = budgetMs > 0 ? await wholeRun(await benchAt(pool, worktree, commit)) : [];
  const real = await verdictOn(
    await benchAt(pool, worktree, commit),
    change,
    before,
    declared === 'refactoring',
    whole,
  );
  const suite = whole.length > 0 ? `, the suite ${(totalOf(timesOf(whole)) / 1000).toFixed(0)}` : '';
  const stripped = await strippedCommit(worktree, base, change);
  const hollow = await verdictOn(
    await benchAt(pool, worktree, stripped),
    await readChange(pool.repo, base, stripped),
    before,
  );
  console.log(`| ${name} | ${commit.slice(0, 7)} | ${real.shown} | ${real.seconds}${suite} | ${hollow.shown} |`);
  return { isProved: real.strength === 'proved', isCaught: hollow.strength !== 'proved' };
}

const subjects = process.argv.slice(2).map((argument) => /^(.*)@([^@/]+)$/.exec(argument) ?? []);
if (subjects.length === 0) throw new Error('Name at least one CLONE@COMMIT.');
console.log('| Repository | Commit | As written | Seconds | Without assertions |\n| --- | --- | --- | --- | --- |');
const rows = [];
for (const [clone = '', own] of groupBy(subjects, ([, path]) => path)) {
  context.config = await readProjectConfig(resolve(clone));
  const dir = newFolder();
  await git(dir, ['clone', '--no-checkout', resolve(clone), '.']);
  const pool = poolOf(newFolder(), { id: 'proof', dir, startedAt: 0 });
  const measured = await withWorktree(pool, 'clean', 'HEAD', async (worktree) => {
    const all = [];
    for (const [, , commit = ''] of own)
      all.push(
        await row(pool, worktree, basename(clone), commit).catch(
          (error) =>
            void console.log(
              `| ${basename(clone)} | ${commit.slice(0, 7)} | not run: ${firstLine(String(error))} | | |`,
            ),
        ),
      );
    return all;
  });
  rows.push(...measured.filter((one) => one !== undefined));
}
const [proved, caught] = [rows.filter(({ isProved }) => isProved), rows.filter(({ isCaught }) => isCaught)];
console.log(
  `\nOf ${rows.length} that change code, ${proved.length} are proved, and ${caught.length} are not without their assertions.`,
);
process.exit();
