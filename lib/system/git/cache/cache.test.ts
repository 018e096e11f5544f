import { execFileSync } from 'node:child_process';
import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  utimesSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ownSandbox } from '../../../../e2e/support/confining.ts';
import { dropOtherInstalls, install } from '../../../project/checks/install.ts';
import { runCheck, UNWATCHED } from '../../../project/checks/run-check.ts';
import { removeWorktrees, withWorktree } from '../worktrees.ts';
import { cacheUse, trimCache } from './shelves.ts';
import { tidied } from './tidying.ts';

const sh = (cwd, script) => execFileSync('sh', ['-ec', script], { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();
const COMMIT = 'git add -A; git -c user.name=T -c user.email=t@localhost -c commit.gpgSign=false commit -qm Work';
const CONTEXT = { ...UNWATCHED, subfolder: '', broken: [], timeoutMs: 60_000, signal: new AbortController().signal };

/** Its install writes a script that names the worktree, as a Python environment's does. */
function project({ files = 1100, more = ':' } = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'zeus-cache-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const [repo, home, log] = ['내 프로젝트', '내 데이터', 'installs'].map((name) => join(root, name));
  sh(
    root,
    `git init -q '${repo}'; cd '${repo}'; for n in $(seq ${files}); do echo $n >file-number-$n.txt; done
     echo '.env' >.gitignore; ${COMMIT}; echo KEY=private >.env; : >${log}`,
  );
  const command = `echo >>${log}; mkdir node_modules; echo one >node_modules/dep.js; pwd >node_modules/script; ${more}`;
  let runs = 0;
  const newRun = (copy = []) => {
    const stamp = `stamp-${++runs}`;
    const pool = { home, repo, subfolder: '', stamp, copy, folder: join(home, 'worktrees', stamp) };
    const use = (kind, work, { isBase = false, fingerprint = 'a', isUnlocked = false } = {}) =>
      withWorktree(pool, kind, sh(repo, 'git rev-parse HEAD'), async (worktree) => {
        const modules = [join(worktree.path, 'node_modules')];
        const context = { ...CONTEXT, isBase };
        const wanted = { command, fingerprint, isUnlocked, modules, state: async () => '', refresh: null };
        expect(await install(worktree, wanted, context, await ownSandbox())).toMatchObject({ ok: true });
        return work(worktree.path);
      });
    return { pool, use, close: () => removeWorktrees(pool).then(() => tidied()) };
  };
  return { repo, home, newRun, installs: () => statSync(log).size };
}

const BASE = { isBase: true };
const nothing = () => {};
/** A file that is written again has a new one. */
const birthOf = (path) => statSync(join(path, 'file-number-9.txt')).ctimeMs;
const installedIn = (path) => sh(path, 'cat node_modules/*').replace(path, 'HERE').split('\n');

test("a later run takes an earlier one's files and install, at its own commit and path, and git lists neither", async () => {
  const { repo, newRun, installs } = project();
  const [first, second] = [newRun(), newRun()];
  const before = await first.use('clean', birthOf, BASE);
  await first.close();
  expect(sh(repo, 'git worktree list').split('\n')).toHaveLength(1);

  sh(repo, `echo new >file-number-1.txt; rm file-number-2.txt; ${COMMIT}`);
  await second.use('clean', (path) => {
    expect([birthOf(path), installedIn(path), installs()]).toEqual([before, ['one', 'HERE'], 1]);
    expect(sh(path, 'cat file-number-[12].txt; git status --porcelain')).toBe('new\n?? node_modules/');
  });
});

test('a run is gone before its worktree has been tidied, and the next waits for that spare', async () => {
  const { repo, home, newRun } = project();
  const [first, second] = [newRun(), newRun()];
  // Checking out this file waits, but only where the worktree has been set aside.
  const waits = `case $PWD in */passing/*) until test -e "${home}/go"; do sleep 0.05; done;; esac; cat`;
  sh(
    repo,
    `echo 'file-number-1.txt filter=waits' >.gitattributes; ${COMMIT}; git config filter.waits.smudge '${waits}'`,
  );
  const before = await first.use('clean', (path) => sh(path, 'rm file-number-1.txt') || birthOf(path), BASE);
  await removeWorktrees(first.pool);
  expect(sh(repo, 'git worktree list').split('\n')).toHaveLength(1);
  expect([existsSync(first.pool.folder), sh(home, 'ls cache/*')]).toEqual([
    false,
    expect.not.stringContaining('spare'),
  ]);

  const after = second.use('clean', birthOf);
  sh(home, ': >go');
  expect(await after).toBe(before);
  await tidied();
  expect(sh(home, 'ls cache/passing')).toBe('');
});

test.each([
  ['an edit', 'echo bad >file-number-1.txt'],
  [
    'an edit that git is told to overlook',
    'git update-index --skip-worktree file-number-1.txt; echo bad >file-number-1.txt',
  ],
  ['new and ignored files', 'echo bad >new.txt; echo bad >.env; mkdir -p a/node_modules; echo bad >a/node_modules/x'],
  ['a build folder', 'mkdir target; echo bad >target/.rustc_info.json'],
  [
    'an edited dependency with its old time',
    'echo bad >node_modules/dep.js; touch -t 200001010000 node_modules/dep.js',
  ],
  ['a deleted dependency', 'rm node_modules/dep.js'],
  ["a tool's cache", 'mkdir node_modules/.cache; echo bad >node_modules/.cache/x'],
])('%s of one run reaches no other', async (_, script) => {
  const { newRun, installs } = project();
  const [first, second] = [newRun(), newRun()];
  await first.use('clean', (path) => sh(path, script), BASE);
  await first.close();

  await second.use('clean', (path) => {
    expect([sh(path, 'grep -rl bad . || :'), installedIn(path), installs()]).toEqual(['', ['one', 'HERE'], 1]);
  });
});

test("a package's own folder that is named like a tool's cache is passed on", async () => {
  const { newRun, installs } = project({
    files: 1,
    more: 'mkdir -p node_modules/ui/.vite; echo kept >node_modules/ui/.vite/a',
  });
  for (const run of [newRun(), newRun()]) {
    expect(await run.use('clean', (path) => sh(path, 'cat node_modules/ui/.vite/a'), BASE)).toBe('kept');
    await run.close();
  }
  expect(installs()).toBe(1);
});

test('the bytecode that an install has compiled is passed on, and none that was written later', async () => {
  const more = String.raw`mkdir node_modules/__pycache__; for name in a b; do printf '\0%s' "$PWD" >node_modules/__pycache__/$name; done`;
  const { newRun, installs } = project({ more });
  const [first, second] = [newRun(), newRun()];
  const listed = (path) => sh(path, 'ls node_modules/__pycache__ | xargs');
  await first.use('clean', (path) => sh(path, 'sleep 0.02; cd node_modules/__pycache__; echo bad | tee b c'), BASE);
  await first.close();

  expect([await second.use('clean', listed), await second.use('agent', listed), installs()]).toEqual(['a', 'a b', 1]);
});

test("an agent's worktree never becomes one in which a landing is checked, and holds no private file meanwhile", async () => {
  const { home, newRun } = project();
  const [first, second] = [newRun(['.env']), newRun()];
  const before = await first.use('agent', (path) => readFileSync(join(path, '.env')) && birthOf(path));
  await first.close();

  expect(sh(home, 'grep -rl KEY=private . || :')).toBe('');
  expect(await second.use('clean', birthOf)).not.toBe(before);
  expect(await second.use('agent', birthOf)).toBe(before);
});

test('worktrees each get a copy of one install, which is never that of unlanded work', async () => {
  const { newRun, installs } = project({ files: 1 });
  const run = newRun();
  await run.use('clean', (path) => sh(path, 'echo bad >node_modules/dep.js'), BASE);
  await run.use('agent', (path) => sh(path, 'echo bad >>node_modules/dep.js'));
  expect([await run.use('trial', installedIn), installs()]).toEqual([['one', 'HERE'], 1]);

  for (const kind of ['clean', 'agent']) await run.use(kind, nothing, { fingerprint: 'b' });
  expect(installs()).toBe(3);
});

test.each([
  ['a link', 'ln -s "$PWD/file-number-1.txt" node_modules/link'],
  ['a binary file', String.raw`printf '\0%s' "$PWD" >node_modules/addon`],
])('an install is not shared where %s leads back to its worktree', async (_, more) => {
  const { newRun, installs } = project({ files: 1, more });
  const run = newRun();
  await run.use('clean', nothing, BASE);
  await run.use('agent', nothing);

  expect(installs()).toBe(2);
});

test('a spare loses the install that its new run has no use for', async () => {
  const { newRun } = project();
  const [first, second] = [newRun(), newRun()];
  await first.use('clean', nothing, BASE);
  await first.close();

  await withWorktree(second.pool, 'clean', 'HEAD', async (worktree) => {
    const hasModules = () => existsSync(join(worktree.path, 'node_modules'));
    expect(hasModules()).toBe(true);
    await dropOtherInstalls(worktree, [], { subfolder: '' });
    expect(hasModules()).toBe(false);
  });
});

test('a spare that is damaged gives way to a new checkout', async () => {
  const { home, newRun } = project();
  const [first, second] = [newRun(), newRun()];
  await first.use('clean', nothing, BASE);
  await first.close();
  sh(home, 'for index in cache/*/clean-*/index; do echo damaged >"$index"; done; rm -r cache/*/install-*/files');

  await second.use('clean', (path) => {
    expect([sh(path, 'git status --porcelain'), installedIn(path)]).toEqual(['?? node_modules/', ['one', 'HERE']]);
  });
});

test('what was used longest ago goes first, and so does what is old or has lost its repository', async () => {
  const { repo, home, newRun } = project({ files: 1 });
  const run = newRun();
  for (const fingerprint of 'abcd') await run.use('clean', nothing, { ...BASE, fingerprint });
  const shelf = join(
    home,
    'cache',
    readdirSync(join(home, 'cache')).find((name) => name !== 'passing'),
  );
  const labels = readdirSync(shelf).map((name) => join(shelf, name, 'label.json'));
  for (const [index, days] of [1, 2, 3, 15].entries()) utimesSync(labels[index], 0, Date.now() / 1000 - days * 86_400);
  const { bytes, repositories } = await cacheUse(home);
  expect(repositories).toEqual([{ dir: repo, bytes }]);

  await trimCache(home);
  expect(labels.map(existsSync)).toEqual([true, true, true, false]);
  await trimCache(home, bytes / 2);
  expect(labels.map(existsSync)).toEqual([true, true, false, false]);
  rmSync(repo, { recursive: true });
  await trimCache(home);
  expect(await cacheUse(home)).toMatchObject({ bytes: 0, repositories: [] });
});

test('what may not have reached the disk before the last boot is not used again', async () => {
  const { home, newRun, installs } = project({ files: 1 });
  const [first, second] = [newRun(), newRun()];
  await first.use('clean', (path) => sh(path, ': >file-number-1.txt; : >node_modules/dep.js'), BASE);
  sh(home, 'find .. -exec touch -h -t 200001010000 {} +');
  await trimCache(home);
  expect(await first.use('clean', installedIn)).toEqual(['one', 'HERE']);
  await second.use('clean', nothing, BASE);
  expect(installs()).toBe(3);
});

test('an install without a lockfile is made again after a day', async () => {
  const { newRun, installs } = project({ files: 1 });
  const installAgain = () => newRun().use('clean', installs, { ...BASE, isUnlocked: true });
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() - 25 * 3_600_000 });
  onTestFinished(() => void vi.useRealTimers());
  expect([await installAgain(), await installAgain()]).toEqual([1, 1]);
  vi.useRealTimers();
  expect([await installAgain(), await installAgain()]).toEqual([2, 2]);
});

test("a quick type checker gets its base's cache, unless another text has the size and the second of a file in it", async () => {
  const { repo, newRun } = project({ files: 1 });
  sh(repo, `echo 'a: int' >a.py; ${COMMIT}`);
  const command = 'ls "$MYPY_CACHE_DIR" >cached; touch "$MYPY_CACHE_DIR/a" # mypy';
  const cachedFor = (text, second, more = {}) =>
    newRun().use('clean', async (path) => {
      sh(path, `echo '${text}' >a.py`);
      utimesSync(join(path, 'a.py'), second, second);
      const sandbox = await ownSandbox();
      await runCheck(path, { name: 'types', command }, { ...CONTEXT, ...more, sandbox, access: sandbox.access });
      return sh(path, 'cat cached');
    });
  expect(await cachedFor('a: int', 1000.1, BASE)).toBe('');
  expect(await cachedFor('a: int', 1000.9)).toBe('a');
  expect(await cachedFor('a: str', 1001)).toBe('a');
  expect(await cachedFor('a: str', 1000.9)).toBe('');
});
