import { readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { calculator, WORK } from '../support/calculator.ts';
import { git, read, tempDir, writeFiles } from '../support/sandbox.ts';
import { BREAKING, HOLLOW, shopWith, TAXED } from '../support/shop.ts';
import { CLI, ownZeus } from '../support/zeus.ts';

const stateOf = (dir) => [
  readFileSync(join(dir, '.git/index'), 'hex'),
  git(dir, '--no-optional-locks', 'status', '--short', '--ignored'),
  git(dir, 'for-each-ref', 'refs/heads', 'refs/stash'),
];

test("with no server it gives the verdict and what to do, touches nothing of the user's, and remembers", async () => {
  const [zeus, dir] = [await ownZeus(), shopWith(HOLLOW)];
  git(dir, 'add', 'src');
  const before = stateOf(dir);
  const first = await zeus.cli(['verify'], { cwd: dir });
  expect([first.exitCode, first.stdout]).toEqual([
    3,
    expect.stringMatching(/^PARTIAL: Not proved.*\n\nWhat to do:\n.*\n {2}src\/price.js:2: No test notices when tax/),
  ]);
  expect(stateOf(dir)).toEqual(before);

  const summary = join(tempDir(), 'summary');
  const second = await zeus.cli(['verify', '--annotate', 'github'], {
    cwd: dir,
    env: { GITHUB_STEP_SUMMARY: summary },
  });
  expect([second.exitCode, second.stdout]).toEqual([3, first.stdout]);
  expect(second.stderr).toMatch(/verified before[\s\S]*\n::warning title=Zeus,file=src\/price.js,line=2::No test/);
  expect(read(summary)).toContain('PARTIAL: Not proved');

  writeFiles(dir, TAXED);
  const mended = await zeus.cli(['verify', '--language', 'ko'], { cwd: dir });
  expect([mended.exitCode, mended.stdout]).toEqual([0, expect.stringMatching(/^성공: [\s\S]*taxes/)]);
});

test('a verification that was killed goes on at the next call, here by an MCP client', async () => {
  const [zeus, dir] = [await ownZeus(), shopWith(BREAKING)];
  await (await zeus.serve()).start({ kind: 'verify', dir });
  await zeus.kill();

  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp'], env: zeus.env, cwd: dir }),
  );
  onTestFinished(() => client.close());
  const call = () => client.callTool({ name: 'verify', arguments: {} });
  await expect.poll(async () => (await call()).structuredContent.result).toBe('FAILED');
  expect((await call()).content[0].text).toContain(
    'test/price.test.js:5: The test "doubles" fails. Expected 4, got 6.',
  );
  expect(JSON.parse((await zeus.cli(['status', '--json'])).stdout).runs).toHaveLength(1);
});

test('with the usual data folder, checks run below no hidden folder, and see no other work beside theirs', async () => {
  const zeus = await ownZeus();
  const HOME = tempDir();
  renameSync(zeus.home, join(HOME, '.zeus'));
  const other = join(
    writeFiles(HOME, { 'zeus-work/worktrees/other/secret.txt': 'Theirs' }),
    'zeus-work/worktrees/other',
  );
  const check = ['node --test', 'pwd -P | grep -vF /.', `test ! -e ${other}`];
  const dir = writeFiles(calculator({ 'zeus.config.json': { check } }), WORK);
  const inDir = async (command) =>
    JSON.parse((await zeus.cli([command, '--json'], { cwd: dir, env: { HOME, ZEUS_HOME: '' } })).stdout);

  expect((await inDir('check')).checks).toMatchObject(check.map((command) => ({ command, ok: true })));
  expect(await inDir('verify')).toMatchObject({ result: 'SUCCESS', checks: check.map(() => ({ standing: 'passed' })) });
  expect(readdirSync(join(HOME, 'zeus-work/worktrees'))).toEqual(['other']);
});
