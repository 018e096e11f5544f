import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { rehearsal } from '../support/rehearsal.ts';
import { commitAll, milestoneIn, planned, repository, writeNamed } from '../support/repositories.ts';
import { git, read, tempDir, writeFiles } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { sharedServer, statuses } from '../support/zeus.ts';

const zeus = sharedServer();

const stateOf = (dir) => [
  git(dir, 'rev-parse', 'HEAD'),
  git(dir, 'status', '--porcelain'),
  git(dir, 'diff', 'HEAD'),
  git(dir, 'diff'),
];

test('a subfolder of a linked, detached and dirty checkout with hooks is untouched until the work is applied', async () => {
  const main = repository({
    '.gitignore': '.env\n',
    'apps/웹 [1]/milestone.md': '- [x] Old\n',
    'apps/웹 [1]/notes.txt': 'committed\n',
    'README.md': 'committed\n',
  });
  const top = join(tempDir(), '다른 작업');
  git(main, 'worktree', 'add', '--quiet', '--detach', top);
  const hookRan = join(tempDir(), 'hook-ran');
  for (const hook of ['post-commit', 'post-checkout', 'post-merge', 'reference-transaction']) {
    writeFiles(main, { [`.git/hooks/${hook}`]: `#!/bin/sh\ntouch '${hookRan}'; exit 1\n` });
    chmodSync(join(main, '.git/hooks', hook), 0o755);
  }
  const dir = join(top, 'apps/웹 [1]');
  const plan = '\ufeff# 계획\r\n\r\n* [x] Old\r\n* [~] Write a.txt  \r\n\r\n## 노트\r\n';
  const config = {
    install: 'cp .env installed.log',
    check: ['grep -q KEY installed.log', 'test ! -e docs/zeus'],
    copy: ['.env'],
  };
  writeFiles(dir, { 'milestone.md': plan, 'notes.txt': 'staged\n', '.env': 'KEY=1', 'zeus.config.json': config });
  git(dir, 'add', 'notes.txt');
  writeFiles(top, { 'apps/웹 [1]/notes.txt': 'edited\n', 'README.md': 'edited\n', 'new.txt': 'untracked\n' });
  const before = stateOf(top);

  const agent = scriptedAgent({
    implementer(turn) {
      expect(read(turn.cwd, '.env')).toBe('KEY=1');
      writeNamed(turn);
      turn.write({
        '../../.gitignore': '*.log\n',
        'milestone.md': '- [x] All\n',
        'zeus.config.json': { check: 'true' },
      });
    },
  });
  const run = await zeus().build(milestoneIn(dir, agent));

  expect(run).toMatchObject({
    kind: 'milestone',
    result: 'SUCCESS',
    applied: null,
    dir,
    tests: { verdict: 'PASS', total: 2 },
  });
  expect(stateOf(top)).toEqual(before);
  expect(git(top, 'diff', '--name-only', '-z', 'HEAD', run.branch).split('\0').filter(Boolean)).toEqual([
    '.gitignore',
    ...['a.txt', 'milestone.md'].map((name) => `apps/웹 [1]/${name}`),
  ]);
  expect(git(top, 'show', `${run.branch}:apps/웹 [1]/milestone.md`)).toContain('[x] Write a.txt');

  // An apply that is refused changes nothing, the plan's index entry included.
  writeFiles(top, { '.gitignore': '.env\nmine\n' });
  const blocked = stateOf(top);
  expect((await zeus().api('POST', `/runs/${run.id}/apply`)).body.detail).toMatch(/nothing was changed.*\.gitignore/s);
  expect(stateOf(top)).toEqual(blocked);

  writeFiles(top, {
    '.gitignore': '.env\n',
    'apps/웹 [1]/milestone.md': plan.replace('* [x]', '* [ ] Later\r\n* [x]'),
  });
  expect((await zeus().api('POST', `/runs/${run.id}/apply`)).body.applied.ok).toBe(true);
  const commit = run.tasks[0].commit.slice(0, 8);
  const date = new Date(run.startedAt).toLocaleDateString('sv');
  expect(readFileSync(join(dir, 'milestone.md'))).toEqual(
    Buffer.from(
      `${plan.replace('* [x]', '* [ ] Later\r\n* [x]').replace('[~]', '[x]')}\r\n` +
        `- ${date} Phase 1: 계획 — 1개 중 1개 완료 (Zeus, \`${commit}\`)\r\n  - Write a.txt: \`${commit}\`\r\n`,
    ),
  );
  expect([
    read(dir, 'a.txt'),
    read(dir, 'notes.txt'),
    git(dir, 'show', ':./notes.txt'),
    read(top, 'README.md'),
  ]).toEqual(['1-2\n', 'edited\n', 'staged', 'edited\n']);
  expect([existsSync(hookRan), git(main, 'status', '--porcelain'), git(top, 'branch', '--show-current')]).toEqual([
    false,
    '',
    '',
  ]);
  expect(git(main, 'worktree', 'list').split('\n')).toHaveLength(2);
});

test('only what landed is ticked, in a plan that the user edits and commits meanwhile, and a conflict is named', async () => {
  const plan =
    '## Phase 1\n- [ ] Write a.txt\n- [ ] Write b.txt\n  - in blue\n- [ ] Write c.txt\n## Phase 2\n- [ ] Write d.txt\n';
  const edited = plan.replace('- [ ] Write a', '- [ ] Mine\n- [ ] Write a').replace('blue', 'red');
  const dir = repository(planned(plan));
  const agent = scriptedAgent({
    implementer(turn) {
      if (turn.task === '1-1') commitAll(writeFiles(dir, { 'milestone.md': edited }), 'Edit the plan');
      if (turn.task !== '1-3') writeNamed(turn);
      else turn.write({ 'milestone.md': plan.replaceAll('[ ]', '[x]') });
    },
  });
  const run = await rehearsal.build({
    ...milestoneIn(dir, agent),
    all: true,
    apply: true,
    oversight: 'auto',
    limits: { retries: 0 },
  });

  expect(statuses(run)).toEqual({ '1-1': 'completed', '1-2': 'completed', '1-3': 'failed' });
  expect(run).toMatchObject({ result: 'PARTIAL', applied: { ok: true }, milestone: { next: { number: 1 } } });
  const [list, notes] = read(dir, 'milestone.md').split('\n## Notes\n');
  expect(list).toBe(edited.replace('[ ] Write a', '[x] Write a'));
  expect(notes).toMatch(/2 of 3 done.*Write c.txt: not done/s);
  expect(git(dir, 'status', '--porcelain')).toBe('');
  expect(rehearsal.report(run.id)).toContain(
    '"Write b.txt" was not ticked: its text (line 4) was changed during the run.',
  );
});

test('an ignored plan is never committed, and work is not applied to a branch that the user has moved to', async () => {
  const dir = repository({ ...planned('- [ ] Write a.txt\n'), '.gitignore': 'milestone.md\n' });
  git(dir, 'branch', 'zeus');
  const agent = scriptedAgent({
    implementer(turn) {
      git(dir, 'switch', '--quiet', '--create', 'other');
      writeNamed(turn);
    },
  });
  const run = await zeus().build({ ...milestoneIn(dir, agent), apply: true });

  expect(run.applied).toEqual({
    ok: false,
    message: 'zeus-phase-1 was not applied: it began on main, and you are now on other.',
  });
  expect(read(dir, 'milestone.md')).toBe('- [ ] Write a.txt\n');
  await zeus().api('POST', `/runs/${run.id}/apply`);
  expect(read(dir, 'milestone.md')).toMatch(/^- \[x\] Write a.txt\n\n## Notes/);
  expect(git(dir, 'ls-files', '*.md', '*.txt')).toBe('a.txt');

  const build = await zeus().api('POST', '/runs', { kind: 'build', description: 'a blog', dir });
  expect(build.body.code).toBe('folder_not_empty');
});

test('a git URL is cloned once and applied by itself, and its origin is not changed', async () => {
  const origin = repository(planned('## M1\n- [x] Old\n'));
  const url = `file://${origin}`;
  const look = async () => (await zeus().api('POST', '/milestones/preview', { url })).body;
  expect((await look()).phase).toBeNull();
  commitAll(writeFiles(origin, { 'milestone.md': '## M1\n- [ ] Write a.txt\n' }));
  const { dir, digest } = await look();
  const request = { ...milestoneIn(undefined, scriptedAgent({ implementer: writeNamed })), url };
  expect((await zeus().api('POST', '/runs', { ...request, digest: 'stale' })).body.code).toBe('plan_changed');

  const run = await zeus().build({ ...request, digest });
  expect(run).toMatchObject({ dir, result: 'SUCCESS', applied: { ok: true }, milestone: { next: null } });
  expect(read(dir, 'milestone.md')).toContain('[x] Write a.txt');
  expect([git(origin, 'branch'), existsSync(join(origin, 'a.txt'))]).toEqual(['* main', false]);
});
