import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ADD, calculator, DOUBLE, runIn, testsOf, WORK, writingInTurn } from '../support/calculator.ts';
import { rehearsal } from '../support/rehearsal.ts';
import { commitAll, repository } from '../support/repositories.ts';
import { git, read, tempDir, writeFiles } from '../support/sandbox.ts';

const changedBy = (run) => git(run.dir, 'diff', '--name-only', 'main', run.branch).split('\n');
const logOf = (run, format) => git(run.dir, 'log', '--reverse', `--format=${format}`, `main..${run.branch}`);

function configured(dir, settings) {
  for (const [name, value] of Object.entries({ 'user.name': '사용자', 'user.email': 'user@example.com', ...settings }))
    git(dir, 'config', name, value);
  return dir;
}

function hooked(dir, hooks) {
  for (const [name, script] of Object.entries(hooks))
    chmodSync(join(writeFiles(join(dir, '.git/hooks'), { [name]: `#!/bin/sh\n${script}\n` }), name), 0o755);
  return dir;
}

test('tests have their submodule, and an edit in it is not dropped in silence', async () => {
  const dir = calculator({ 'test/vendor.test.js': testsOf({ vendored: "require('../vendor/two.js') === 2" }) });
  git(
    dir,
    '-c',
    'protocol.file.allow=always',
    'submodule',
    'add',
    repository({ 'two.js': 'module.exports = 2;' }),
    'vendor',
  );
  const { run, prompts } = await runIn(
    rehearsal,
    commitAll(dir),
    writingInTurn({ ...WORK, 'vendor/two.js': '// edited' }, WORK),
  );

  expect(prompts()[1]).toContain('vendor/two.js is in a submodule');
  expect(run).toMatchObject({ result: 'SUCCESS', checks: [{ standing: 'passed' }] });
  expect(changedBy(run)).toEqual(['calc.js', 'milestone.md', 'test/double.test.js']);
  expect(git(dir, 'status', '--porcelain')).toBe('');
});

test('a worktree is as sparse as the checkout, and work outside its patterns lands', async () => {
  const dir = calculator({ 'assets/big.txt': 'big', 'other/kept.txt': 'kept' });
  git(dir, 'sparse-checkout', 'set', 'test');
  const { run } = await runIn(
    rehearsal,
    dir,
    ({ cwd, write }) => {
      expect(existsSync(join(cwd, 'assets'))).toBe(false);
      write({ ...WORK, 'calc.js': `${ADD}require('./other/new.js');\n${DOUBLE}`, 'other/new.js': '' });
    },
    { apply: true },
  );

  expect(run).toMatchObject({ result: 'SUCCESS', agentCalls: 1 });
  expect(git(dir, 'diff', '--name-status', 'HEAD~2', 'HEAD').split('\n')).toEqual([
    'M\tcalc.js',
    'M\tmilestone.md',
    'A\tother/new.js',
    'A\ttest/double.test.js',
  ]);
});

test('an ignored file that the config names is there for tests, and any other is named as left out', async () => {
  const dir = calculator({
    '.gitignore': '.env.test\n*.local.js\n',
    'zeus.config.json': { copy: '.env.test' },
    'test/env.test.js': testsOf({ configured: "require('fs').existsSync('.env.test')" }),
  });
  writeFiles(dir, { '.env.test': 'API_KEY=8f3kd92jf\n' });
  const { run } = await runIn(rehearsal, dir, writingInTurn({ ...WORK, 'notes.local.js': '// mine' }));

  expect(run).toMatchObject({ result: 'SUCCESS', checks: [{ standing: 'passed' }] });
  expect(run.tasks[0].history[0].leftOut).toEqual(['notes.local.js is ignored by git, so it was not kept.']);
  expect(changedBy(run)).toEqual(['calc.js', 'milestone.md', 'test/double.test.js']);
});

test("commits have the user's name, signature and style, and hold only the work and the ticks", async () => {
  const key = join(tempDir(), 'key');
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', key]);
  const signers = join(writeFiles(tempDir(), { signers: `user@example.com ${read(`${key}.pub`)}` }), 'signers');
  const dir = commitAll(commitAll(calculator(), 'feat: add numbers'), 'fix(calc): keep signs');
  configured(dir, {
    'gpg.format': 'ssh',
    'user.signingKey': key,
    'commit.gpgSign': 'true',
    'gpg.ssh.allowedSignersFile': signers,
  });
  const { run } = await runIn(rehearsal, dir, writingInTurn(WORK));

  expect(logOf(run, '%G? %an %ce %s').split('\n')).toEqual([
    'G 사용자 user@example.com feat: add double',
    expect.stringMatching(/^G 사용자 user@example.com docs: /),
  ]);
  expect(logOf(run, '%(trailers:key=Assisted-by)')).toMatch(/^Assisted-by: command/);
  expect(git(dir, 'log', '--name-only', '--format=', `main..${run.branch}`)).not.toContain('docs/zeus');
});

test('the config can name another author, and leave the trailer out', async () => {
  const dir = calculator({ 'zeus.config.json': { commit: { author: 'Robot <robot@example.com>', trailer: false } } });
  const { run } = await runIn(rehearsal, configured(dir, {}), writingInTurn(WORK));

  expect(new Set(logOf(run, '%ae %ce').split('\n'))).toEqual(new Set(['robot@example.com user@example.com']));
  expect(logOf(run, '%B')).not.toContain('Assisted-by');
});

test("a hook's refusal is a failed check, and its reformatting is kept", async () => {
  const dir = hooked(calculator(), {
    'pre-commit': `if git diff --cached | grep debugger; then echo 'Remove the debugger.'; exit 1; fi
      node -e "fs.writeFileSync('calc.js', fs.readFileSync('calc.js', 'utf8').replace(/;$/gm, ''))" && git add calc.js`,
  });
  const { run, prompts } = await runIn(
    rehearsal,
    dir,
    writingInTurn({ ...WORK, 'calc.js': `${ADD}debugger;\n${DOUBLE}` }, WORK),
  );

  expect(prompts()[1]).toContain('Remove the debugger.');
  expect(run).toMatchObject({ result: 'SUCCESS', agentCalls: 2 });
  expect(git(dir, 'show', `${run.branch}:calc.js`)).toBe((ADD + DOUBLE).replaceAll(';', '').trim());
  expect(git(dir, 'status', '--porcelain')).toBe('');
});

test('where a hook refuses the message, the agent writes one', async () => {
  const dir = hooked(calculator(), {
    'commit-msg': `grep -q '^CALC-[0-9]' "$1" || { echo 'Begin with CALC-n.'; exit 1; }`,
  });
  const { run, prompts } = await runIn(
    rehearsal,
    dir,
    writingInTurn(WORK, { '.zeus/message.txt': 'CALC-7 Double numbers\r\n' }),
  );

  expect(prompts()[1]).toMatch(/Begin with CALC-n\.[\s\S]*\.zeus\/message\.txt/);
  expect(run).toMatchObject({ result: 'SUCCESS', agentCalls: 2 });
  expect(logOf(run, '%s').split('\n')[0]).toBe('CALC-7 Double numbers');
});

test('secrets and a large file are held back from every commit, and the agent is told why', async () => {
  const [key, token] = ['8f3kd92jfq7', ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_')];
  const dir = calculator();
  const { run, prompts } = await runIn(rehearsal, dir, ({ nth, cwd, write }) => {
    if (nth > 1) return write(WORK);
    write({
      ...WORK,
      '.env': `API_KEY=${key}\n`,
      'dump.bin': '',
      'calc.js': `${WORK['calc.js']}exports.token = '${token}';\n`,
    });
    truncateSync(join(cwd, 'dump.bin'), 200 * 2 ** 20);
  });

  for (const why of ['.env holds a secret', 'dump.bin is larger than 25 MB', 'calc.js held a secret'])
    expect(prompts()[1]).toContain(why);
  expect(run.result).toBe('SUCCESS');
  expect(changedBy(run)).toEqual(['calc.js', 'milestone.md', 'test/double.test.js']);
  expect(git(dir, 'cat-file', '--batch-all-objects', '--batch')).not.toMatch(new RegExp(`${key}|${token}`));
});
