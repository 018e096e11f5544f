import { chmodSync, existsSync, lstatSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { commitAll } from '../support/repositories.ts';
import { cleanEnv, git, read, tempDir, writeFiles } from '../support/sandbox.ts';
import { BREAKING, HOLLOW, shopWith } from '../support/shop.ts';
import { CLI, ownZeus } from '../support/zeus.ts';

const setup = (dir, ...words) =>
  execa('node', [CLI, 'setup', ...words], { cwd: dir, env: cleanEnv(), extendEnv: false, reject: false });

const filesIn = (dir) =>
  Object.fromEntries(
    globSync(['**', '.git/hooks/*', '.git/info/exclude'], { cwd: dir, dot: true, ignore: '.git/{objects,logs}/**' })
      .filter((path) => !/^\.git\/(?!hooks|info)/.test(path))
      .map((path) => [path, read(dir, path)]),
  );

const THEIRS = {
  '.mcp.json':
    '\uFEFF{\r\n\t// Ours.\r\n\t"mcpServers": {\r\n\t\t"db": {\r\n\t\t\t"command": "db"\r\n\t\t}\r\n\t}\r\n}\r\n',
  '.gemini/settings.json': `${JSON.stringify({ hooks: { AfterAgent: [{ hooks: [{ command: 'say' }] }] } }, null, 4)}\n`,
  '.codex/config.toml': '# Ours.\nmodel = "x"\n',
  '.gitlab-ci.yml': 'stages: [build, check]\r\nlint:\r\n  script: !reference [.a, b]\r\n',
};

test.each(['claude', 'codex', 'gemini', 'opencode', 'git', 'github', 'gitlab'])(
  'setting up %s shows what it would write, can be repeated, and is undone to the byte',
  async (tool) => {
    const dir = shopWith({}, THEIRS);
    const [before, words] = [filesIn(dir), [tool, '--from', 'https://example.com/zeus.tgz']];
    const shown = await setup(dir, ...words);
    expect([shown.exitCode, shown.stderr, filesIn(dir)]).toEqual([2, expect.stringMatching(/\n\+.*zeus/i), before]);

    expect((await setup(dir, ...words, '--yes')).exitCode).toBe(0);
    expect(git(dir, 'ls-files', '--others', '--exclude-standard')).toBe(
      tool === 'github' ? '.github/workflows/zeus.yml' : '',
    );
    expect((await setup(dir, ...words)).stdout).toBe('Zeus is set up there already.');
    await setup(dir, tool, '--undo', '--yes');
    expect(filesIn(dir)).toEqual(before);
  },
);

test.each([
  ['claude', { '.claude/settings.local.json': '{"hooks": ' }, 'is not valid JSON'],
  ['claude', { '.claude/settings.local.json': '{"hooks": {"Stop": "x"}}' }, 'has something else'],
  ['codex', { '.codex/config.toml': '[mcp_servers.zeus]\ncommand = "mine"\n' }, 'is not valid TOML'],
  ['opencode', { '.opencode/plugins/zeus.js': '// Mine.\n' }, 'has something else'],
])('setting up %s writes nothing beside %j', async (tool, files, cause) => {
  const dir = shopWith(files);
  const before = filesIn(dir);
  const { exitCode, stderr } = await setup(dir, tool, '--yes');
  expect([exitCode, stderr, filesIn(dir)]).toEqual([2, expect.stringContaining(cause), before]);
});

test("the pre-push hook stops what breaks, lets the unproved through, and keeps the user's hook", async () => {
  const [{ env }, dir, remote, log] = [await ownZeus(), shopWith({}), tempDir(), join(tempDir(), 'log')];
  git(remote, 'init', '--quiet', '--bare');
  git(dir, 'remote', 'add', 'origin', remote);
  git(dir, 'push', '--quiet', 'origin', 'main');
  const hook = join(
    writeFiles(dir, { '.git/hooks/pre-push': `#!/bin/sh -e\n{ echo "$1"; cat; } > '${log}'\n` }),
    '.git/hooks/pre-push',
  );
  chmodSync(hook, 0o755);
  await setup(dir, 'git', '--yes');
  const push = () => execa('git', ['push', 'origin', 'main'], { cwd: dir, env, extendEnv: false, reject: false });

  commitAll(writeFiles(dir, BREAKING));
  expect(await push()).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('test/price.test.js:5') });
  commitAll(writeFiles(dir, HOLLOW));
  expect(await push()).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('Zeus: PARTIAL') });
  expect(read(log)).toMatch(/^origin\nrefs\/heads\/main \w+ refs\/heads\/main \w+\n$/);
});

test('a pre-push hook that is a link is set aside, called, and put back', async () => {
  const dir = shopWith({}, { 'hook.js': '#!/usr/bin/env node\nprocess.exit(7);\n' });
  const hook = join(dir, '.git/hooks/pre-push');
  chmodSync(join(dir, 'hook.js'), 0o755);
  symlinkSync('../../hook.js', hook);
  await setup(dir, 'git', '--yes');
  expect((await execa(hook, { input: '', reject: false })).exitCode).toBe(7);
  await setup(dir, 'git', '--undo', '--yes');
  expect([lstatSync(hook).isSymbolicLink(), existsSync(`${hook}.before-zeus`)]).toEqual([true, false]);
});

test("the CI jobs' scripts verify a detached clone, and Zeus takes neither for a check of the project", async () => {
  const [{ env }, dir, clone] = [await ownZeus(), shopWith({}), tempDir()];
  git(dir, 'rm', '--quiet', 'zeus.config.json');
  // What CI installs here is a package that only starts this Zeus.
  const from = writeFiles(tempDir(), {
    'package.json': { name: 'zeus', version: '1.0.0', bin: 'zeus' },
    zeus: `#!/bin/sh\nexec node '${CLI}' "$@"\n`,
  });
  for (const tool of ['github', 'gitlab']) await setup(dir, tool, '--from', from, '--yes');
  commitAll(writeFiles(dir, { 'package.json': { scripts: { test: 'node --test' } } }));
  git(dir, 'switch', '--quiet', '-c', 'tax');
  commitAll(writeFiles(dir, HOLLOW));
  git(clone, 'clone', '--quiet', dir, '.');
  git(clone, 'switch', '--quiet', '--detach');

  const variables = { ...env, HOME: tempDir(), ZEUS_BASE: 'main', CI_DEFAULT_BRANCH: 'main' };
  const run = (scripts) =>
    execa('sh', ['-ec', scripts.join('\n')], { cwd: clone, env: variables, extendEnv: false, reject: false });
  const { steps } = parseYaml(read(dir, '.github/workflows/zeus.yml')).jobs.verify;
  expect(await run(steps.flatMap((step) => step.run ?? []))).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('\nChecks: npm run test\n'),
    stderr: expect.stringContaining('::warning title=Zeus,file=src/price.js,line=2::'),
  });
  const job = parseYaml(read(dir, '.gitlab-ci.yml'))['zeus-verify'];
  expect((await run(job.script)).exitCode).toBe(job.allow_failure.exit_codes);
  expect(JSON.parse(read(clone, job.artifacts.reports.codequality)).at(-1)).toMatchObject({
    severity: 'major',
    location: { path: 'src/price.js', lines: { begin: 2 } },
  });
});
