import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  doTask,
  planFiles,
  requestTest,
  SITE,
  SITE_FILES,
  siteScript,
  specOf,
  TOOL,
  TOOL_FILES,
  toolScript,
} from '../support/projects.ts';
import { gate, git, isAlive, never, OWN_PID, outerPid, read, tempDir } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { trappedGit } from '../support/trapped-git.ts';
import { ownZeus } from '../support/zeus.ts';

test('SIGKILL in each phase, then a restart: the same result, and no landed task runs again', async () => {
  const serverPid = join(tempDir(), 'server-pid');
  const [planning, implementing] = [gate(), gate()];
  const traps = trappedGit({ parsing: '*" --version"', applying: '*"merge --ff-only --no-autostash"*' });
  const hangOnce = `import { existsSync, writeFileSync } from 'node:fs';
if (existsSync('e2e/zeus') && !existsSync('${serverPid}')) { writeFileSync('${serverPid}', ${OWN_PID}); await new Promise(() => setInterval(() => {}, 999)); }
await import('./site.js');`;
  const agent = scriptedAgent(
    siteScript({
      planner({ nth, write }) {
        if (nth > 1) return;
        write(planFiles({ '01-site': {}, '02-about': { dependsOn: ['01-site'] } }, ['QA-01 About']));
        planning.open();
        return never();
      },
      implementer({ task, nth, write, pid }) {
        if (task === '01-site')
          return write({ ...SITE_FILES, 'site.js': SITE_FILES['server.js'], 'server.js': hangOnce });
        if (nth > 1) return;
        write({ 'about.txt': 'Uncommitted' });
        implementing.open(pid);
        return never();
      },
      tester: ({ write }) => write(specOf([requestTest('QA-01', 'about', 'Uncommitted')])),
    }),
  );
  const zeus = await ownZeus({ PATH: traps.PATH });
  await zeus.serve();
  // The parse is stored with the run itself, so a kill before that fails the request, which is then sent again.
  const request = { description: SITE, dir: join(tempDir(), 'site'), ...agent.request };
  const unanswered = expect(zeus.start(request)).rejects.toThrow('fetch failed');
  const release = await traps.reached('parsing');
  await zeus.kill();
  await unanswered;
  release();
  const { id, dir } = await (await zeus.serve()).start(request);
  const killedIn = [];
  const acknowledged = [];
  async function killAndRestart(afterKill = () => {}) {
    acknowledged.push(await zeus.events(id));
    killedIn.push((await zeus.run(id)).phase);
    await zeus.kill();
    await afterKill();
    await zeus.serve();
  }

  await planning.opened;
  await killAndRestart();
  const agentPid = await implementing.opened;
  await killAndRestart(() => expect.poll(() => isAlive(agentPid)).toBe(false));
  await expect.poll(() => existsSync(serverPid)).toBe(true);
  await expect.poll(() => read(serverPid)).not.toBe('');
  const appPid = outerPid(read(serverPid));
  expect(isAlive(appPid)).toBe(true);
  await killAndRestart(() => expect.poll(() => isAlive(appPid)).toBe(false));
  await killAndRestart(await traps.reached('applying'));
  const run = await zeus.settled(id);

  expect(killedIn).toEqual(['planning', 'implementation', 'testing', 'report']);
  expect(run).toMatchObject({
    result: 'SUCCESS',
    tests: { verdict: 'PASS' },
    tasks: [{ attempts: 1 }, { attempts: 1 }],
    errors: [],
  });
  expect(agent.turns('implementer').map(({ task }) => task)).toEqual(['01-site', '02-about', '02-about']);
  expect(agent.turns('tester')).toHaveLength(1);
  expect(git(dir, 'log', '--format=%(trailers:key=Zeus-Task,valueonly)').split(/\n+/)).toEqual([
    '@tests',
    '02-about',
    '01-site',
    '@plan',
    '@interview',
  ]);
  expect(git(dir, 'worktree', 'list').split('\n')).toHaveLength(1);
  expect(read(dir, 'docs/zeus/zeus-report.md')).toContain('Result: SUCCESS');
  const events = await zeus.events(id);
  expect(events.map(({ seq }) => seq)).toEqual(events.map((_, index) => index + 1));
  for (const seen of acknowledged) expect(events.slice(0, seen.length)).toEqual(seen);
});

test('a kill between moving the branch and recording it does not land the task twice', async () => {
  const traps = trappedGit({ landed: '*"update-ref -d refs/zeus/"*/a' });
  const agent = scriptedAgent(toolScript({ a: {} }));
  const zeus = await ownZeus({ PATH: traps.PATH });
  await zeus.serve();
  const { id, dir } = await zeus.start({ description: TOOL, ...agent.request });
  const release = await traps.reached('landed');
  expect((await zeus.run(id)).tasks[0].status).toBe('in_progress');
  await zeus.kill();
  release();
  await zeus.serve();

  expect(await zeus.settled(id)).toMatchObject({
    result: 'SUCCESS',
    tasks: [{ commit: git(dir, 'rev-parse', 'zeus/cli-tool') }],
  });
  expect(agent.turns('implementer')).toHaveLength(1);
  expect(git(dir, 'log', '--format=%s').match(/Do a/g)).toHaveLength(1);
});

test('a database that has never seen a run takes it up from its folder', async () => {
  const working = gate();
  const agent = scriptedAgent(
    toolScript(
      { a: {}, b: { dependsOn: ['a'] } },
      {
        implementer(turn) {
          if (turn.task === 'a' || turn.nth > 1) return doTask(turn);
          turn.write({ ...TOOL_FILES, 'draft.md': 'half' });
          working.open();
          return never();
        },
      },
    ),
  );
  const first = await (await ownZeus()).serve();
  const { dir } = await first.start({ description: TOOL, ...agent.request });
  await working.opened;
  await first.kill();

  const second = await ownZeus();
  const unnamed = await second.cli(['run', '--dir', dir]);
  expect([unnamed.exitCode, unnamed.stderr]).toEqual([2, expect.stringContaining('Name one with --agent')]);
  const { exitCode, stdout, stderr } = await second.cli(['run', '--dir', dir, '--json'], { env: agent.env });

  expect(stderr).toContain('stopped in the implementation phase');
  expect([exitCode, JSON.parse(stdout).result]).toEqual([0, 'SUCCESS']);
  expect(agent.turns('planner')).toHaveLength(1);
  expect(agent.turns('implementer').map(({ task }) => task)).toEqual(['a', 'b', 'b']);
  expect(read(dir, 'draft.md')).toBe('half');
  expect(read(dir, 'docs/zeus/zeus-log.md')).toMatch(
    /Task a: completed in[\s\S]*Taken up from the state file[\s\S]*Task a: was done already/,
  );
  expect(git(dir, 'worktree', 'list').split('\n')).toHaveLength(1);
});
