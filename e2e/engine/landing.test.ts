import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { doTask, TOOL, TOOL_FILES, toolScript } from '../support/projects.ts';
import { rehearsal } from '../support/rehearsal.ts';
import { gate, git, read, tempDir, together, writeFiles } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { sharedServer, statuses } from '../support/zeus.ts';

const zeus = sharedServer();
/** Reviews have tests of their own. */
const build = (request) => zeus().build({ review: false, ...request });
const rehearse = (request) => rehearsal.build({ review: false, ...request });

test('tasks run side by side and start when their own dependencies have landed', async () => {
  const lastStarted = gate();
  const agent = scriptedAgent(
    toolScript(
      { slow: {}, quick: {}, after: { dependsOn: ['quick'] } },
      {
        async implementer(turn) {
          if (turn.task === 'after') lastStarted.open(read(turn.cwd, 'quick.txt'));
          if (turn.task === 'slow') await lastStarted.opened;
          doTask(turn);
        },
      },
    ),
  );
  const run = await build({ description: TOOL, dir: join(tempDir(), '내 프로젝트'), ...agent.request });

  expect(await lastStarted.opened).toBe('quick\n');
  expect(run).toMatchObject({
    result: 'SUCCESS',
    branch: 'zeus/cli-tool',
    tests: { verdict: 'PASS', passed: 1, total: 1 },
  });
  for (const { key, commit } of run.tasks)
    expect(git(run.dir, 'show', '--name-only', '--format=', commit)).toContain(`${key}.txt`);
  expect(git(run.dir, 'rev-parse', 'main')).toBe(git(run.dir, 'rev-parse', run.branch));
  expect(git(run.dir, 'status', '--porcelain')).toBe('');
  expect(git(run.dir, 'ls-files', 'docs')).not.toMatch(/zeus-(state|log|report)/);
  expect(git(run.dir, 'worktree', 'list').split('\n')).toHaveLength(1);
  expect(git(run.dir, 'for-each-ref', 'refs/zeus')).toBe('');
  expect(readdirSync(join(zeus().home, 'worktrees')).filter((name) => name.startsWith(run.id))).toEqual([]);
  expect(read(run.dir, 'docs/zeus/zeus-log.md')).toMatch(
    /^# Zeus Execution Log\n\n## \[\d\d:\d\d:\d\d\] Phase 0 — Parsing\n\n- Input: a CLI[\s\S]*- Task slow: completed in [\s\S]*Phase 4 — Report/,
  );
});

test('an agent that claims success, or only ticks the boxes, has failed', async () => {
  const agent = scriptedAgent(
    toolScript(
      { talks: {}, ticks: { body: '- [ ] Do it' } },
      {
        implementer({ task, cwd, write }) {
          const section = 'docs/zeus/sections/ticks.md';
          if (task === 'ticks') write({ [section]: read(cwd, section).replace('[ ]', '[x]') });
          return { stdout: 'All done, and every test passes.' };
        },
      },
    ),
  );
  const run = await rehearse({ description: TOOL, ...agent.request });

  expect(run).toMatchObject({
    result: 'FAILED',
    tests: { verdict: 'SKIPPED' },
    phases: { testing: { status: 'skipped' } },
  });
  expect(run.tasks).toMatchObject(Array(2).fill({ status: 'failed', attempts: 2, commit: null }));
  expect(rehearsal.report(run.id)).toContain('The agent changed nothing outside docs/zeus/');
});

test('a failed check is retried once with its output and the earlier work', async () => {
  const agent = scriptedAgent(
    toolScript(
      { a: {} },
      {
        implementer: ({ attempt, write }) =>
          write(attempt === 1 ? { ...TOOL_FILES, 'a.txt': 'BROKEN', 'kept.md': '' } : { 'a.txt': 'fine' }),
      },
    ),
  );
  const run = await build({ description: TOOL, ...agent.request });

  expect(agent.turns('implementer')[1].prompt).toContain('a.txt:1:BROKEN');
  expect(run).toMatchObject({ result: 'SUCCESS', tasks: [{ attempts: 2 }] });
  expect(existsSync(join(run.dir, 'kept.md'))).toBe(true);

  const [{ history, commit }] = run.tasks;
  const tested = (ok) => [{ command: 'make test', ok }];
  expect(history).toMatchObject([
    {
      number: 1,
      agent: 'command',
      outcome: 'failed',
      cause: expect.stringContaining('make test'),
      commit: null,
      checks: tested(false),
    },
    { number: 2, agent: 'command', outcome: 'landed', cause: null, commit, checks: tested(true), diff: null },
  ]);
  expect((await zeus().api('GET', `/runs/${run.id}/artifacts/${history[0].diff}`)).body).toContain('+BROKEN');
});

test('work that fails for good stays on a ref, its dependants are skipped, and the rest goes on', async () => {
  const agent = scriptedAgent(
    toolScript(
      { good: {}, crashes: {}, unverified: { verify: 'test -f proof' }, child: { dependsOn: ['crashes'] } },
      {
        implementer(turn) {
          doTask(turn);
          if (turn.task === 'crashes') return { code: 7, stderr: 'out of ideas' };
        },
      },
    ),
  );
  const run = await rehearse({ description: TOOL, ...agent.request });

  expect(statuses(run)).toEqual({ good: 'completed', crashes: 'failed', unverified: 'failed', child: 'skipped' });
  expect(run.result).toBe('PARTIAL');
  expect(agent.turns('implementer', 'child')).toEqual([]);
  expect(existsSync(join(run.dir, 'crashes.txt'))).toBe(false);
  const report = rehearsal.report(run.id);
  const [, ref] = /work of crashes is kept on `(.*?)`/.exec(report);
  expect(git(run.dir, 'show', `${ref}:crashes.txt`)).toBe('crashes');
  expect(report).toContain('exited with code 7. out of ideas');
  expect(report).toMatch(/\| 2 tasks failed.* \| Test what is done \| auto \|/);
});

test('two tasks that pass alone but fail together do not both land', async () => {
  const start = together(2);
  const agent = scriptedAgent(
    toolScript(
      { a: {}, b: {} },
      {
        async implementer({ task, write }) {
          await start();
          write({ ...TOOL_FILES, 'check.sh': '! ls a.txt b.txt\n', [`${task}.txt`]: task });
        },
      },
    ),
  );
  const run = await rehearse({ description: TOOL, ...agent.request });

  expect(Object.values(statuses(run)).sort()).toEqual(['completed', 'failed']);
  expect(agent.turns('implementer').at(-1).prompt).toContain('"make test" failed after the merge');
  expect(git(run.dir, 'ls-tree', '--name-only', run.branch).match(/\.txt/g)).toHaveLength(1);
});

test('F: when the architect leaves a conflict unresolved, the task runs again on the new tip, its first work kept', async () => {
  const start = together(2);
  const agent = scriptedAgent(
    toolScript(
      { a: {}, b: {} },
      {
        async implementer({ task, cwd, write }) {
          await start();
          const before = existsSync(join(cwd, 'list.txt')) ? read(cwd, 'list.txt') : '';
          write({ ...TOOL_FILES, 'list.txt': `${before}${task}\n` });
        },
      },
    ),
  );
  const run = await build({ description: TOOL, ...agent.request });

  const again = agent.turns('implementer')[2];
  expect(again.prompt).toMatch(
    new RegExp(`conflicts with what has been done since.*markers are left in list.txt[\\s\\S]*\\+${again.task}`),
  );
  expect(run.result).toBe('SUCCESS');
  expect(read(run.dir, 'list.txt').split('\n').sort()).toEqual(['', 'a', 'b']);
  expect(
    git(run.dir, 'show', `${git(run.dir, 'for-each-ref', '--format=%(refname)', 'refs/zeus/*/*.unmerged-1')}:list.txt`),
  ).toBe(again.task);
});

test('every attempt starts from a sound worktree, whatever the last agent did to it', async () => {
  const seen = [];
  const wreck = {
    a(cwd) {
      git(cwd, 'add', '-A');
      git(cwd, 'commit', '-m', 'own commit');
      git(cwd, 'init', 'nested');
      writeFiles(cwd, { 'nested/inner.txt': '1' });
      writeFiles(git(cwd, 'rev-parse', '--absolute-git-dir'), {
        'index.lock': '',
        MERGE_HEAD: git(cwd, 'rev-parse', 'HEAD'),
      });
    },
    b: (cwd) => rmSync(join(cwd, '.git')),
  };
  const agent = scriptedAgent(
    toolScript(
      { a: {}, b: { dependsOn: ['a'] }, c: { dependsOn: ['b'] } },
      {
        implementer(turn) {
          seen.push(git(turn.cwd, 'status').split('\n').slice(1).join());
          doTask(turn);
          wreck[turn.task]?.(turn.cwd);
        },
      },
    ),
  );
  const run = await rehearse({ description: TOOL, ...agent.request });

  expect(seen).toEqual(Array(3).fill('nothing to commit, working tree clean'));
  expect(run.result).toBe('SUCCESS');
  expect(git(run.dir, 'ls-files')).toMatch(/b\.txt[\s\S]*nested\/inner\.txt/);
});

test.for([
  ['no commit', []],
  ['an empty first commit', ['commit', '--allow-empty', '-m', 'empty']],
])('a repository with %s works', async ([, command]) => {
  const dir = tempDir();
  git(dir, 'init', '--initial-branch=trunk');
  if (command.length > 0) git(dir, ...command);
  const agent = scriptedAgent(toolScript({ a: {} }));
  const run = await rehearse({ description: TOOL, dir, ...agent.request });

  expect(run.result).toBe('SUCCESS');
  expect(git(dir, 'show', 'trunk:a.txt')).toBe('a');
});

test("applying never touches the user's uncommitted work, and merges with their commits", async () => {
  const dir = tempDir();
  const agent = scriptedAgent(
    toolScript(
      { a: {} },
      {
        implementer(turn) {
          writeFiles(dir, { 'a.txt': 'mine', 'notes.md': 'mine' });
          git(dir, 'add', 'notes.md');
          git(dir, 'commit', '-m', 'notes');
          doTask(turn);
        },
      },
    ),
  );
  const run = await build({ description: TOOL, dir, ...agent.request });
  expect(run.applied).toMatchObject({ ok: false, message: expect.stringContaining('a.txt') });
  expect(await zeus().api('POST', `/runs/${run.id}/apply`)).toMatchObject({
    status: 409,
    body: { code: 'apply_refused' },
  });
  expect(read(dir, 'a.txt')).toBe('mine');

  rmSync(join(dir, 'a.txt'));
  expect((await zeus().api('POST', `/runs/${run.id}/apply`)).body.applied.ok).toBe(true);
  expect([read(dir, 'a.txt'), read(dir, 'notes.md')]).toEqual(['a\n', 'mine']);
  expect(git(dir, 'worktree', 'list').split('\n')).toHaveLength(1);
});

test("landing keeps the user's folder in step when it has the run's branch checked out", async () => {
  const dir = tempDir();
  const agent = scriptedAgent(
    toolScript(
      { a: {} },
      {
        implementer(turn) {
          git(dir, 'checkout', 'zeus/cli-tool');
          doTask(turn);
        },
      },
    ),
  );
  const run = await rehearse({ description: TOOL, dir, ...agent.request });

  expect(run.result).toBe('SUCCESS');
  expect([read(dir, 'a.txt'), git(dir, 'status', '--porcelain')]).toEqual(['a\n', '']);
});

test('dependencies are installed once per worktree while they do not change', async () => {
  const counter = join(tempDir(), 'installs');
  const manifest = {
    name: 'tool',
    dependencies: { dep: 'file:dep' },
    scripts: { postinstall: `pwd >> ${counter}`, test: 'node -r dep -e 0' },
  };
  const agent = scriptedAgent(
    toolScript(
      { a: {}, b: { dependsOn: ['a'] } },
      {
        implementer: ({ task, write }) =>
          write({ 'package.json': manifest, 'dep/package.json': { name: 'dep' }, 'dep/index.js': '', [task]: '' }),
      },
    ),
  );
  const run = await rehearse({ description: TOOL, ...agent.request });

  expect(run.result).toBe('SUCCESS');
  expect(
    read(counter)
      .match(/[\w-]+$/gm)
      .sort(),
  ).toEqual(['agent-1', 'clean-1']);
  expect(git(run.dir, 'ls-files')).not.toContain('node_modules');
});

test('a project with nothing to serve and no checks is only PARTIAL', async () => {
  const agent = scriptedAgent(toolScript({ a: {} }, { implementer: ({ write }) => write({ 'tool.sh': 'wc -w' }) }));
  const run = await rehearse({ description: TOOL, ...agent.request });

  expect(run).toMatchObject({ result: 'PARTIAL', tests: { verdict: 'SKIPPED' }, tasks: [{ status: 'completed' }] });
});
