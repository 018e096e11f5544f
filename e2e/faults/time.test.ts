// What counts towards a limit of time.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { milestoneIn, repository, writeNamed } from '../support/repositories.ts';
import { gate, tempDir, writeFiles } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { ownZeus } from '../support/zeus.ts';

const PLAN = '## Phase 1: Files\n\n- [ ] Write `a.txt`\n- [ ] Write `b.txt`\n';
const LIMIT_MS = 10_000;

/** The ids of a process and all its descendants. */
function familyOf(pid) {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid='], { encoding: 'utf8' }).trim().split('\n');
  const pairs = rows.map((row) => row.trim().split(/\s+/).map(Number));
  const family = [pid];
  for (const member of family) family.push(...pairs.flatMap(([child, parent]) => (parent === member ? child : [])));
  return family;
}

/** Any of them may have just ended. */
const signalAll = (pids, signal) => execFileSync('sh', ['-c', `kill -${signal} ${pids.join(' ')} 2>/dev/null; true`]);

test('checks that together outlast the stall limit are progress', async () => {
  const zeus = await (await ownZeus()).serve();
  const check = Array.from({ length: 6 }, (_, number) => `test ! -f a.txt || sleep 2.${number}`);
  const dir = repository({ 'zeus.config.json': { check }, 'milestone.md': PLAN.replace(/.*b\.txt.*/, '') });
  const agent = scriptedAgent({ implementer: writeNamed });

  expect((await zeus.build({ ...milestoneIn(dir, agent), limits: { stallMs: LIMIT_MS } })).result).toBe('SUCCESS');
});

test('a sleep longer than every limit, during a turn and a check, costs nothing', async () => {
  const zeus = await (await ownZeus()).serve();
  const [signs, woken] = [tempDir(), gate()];
  // As a test runner does, it has a limit of its own that counts the sleep.
  const check = `test ! -f a.txt || { began=$(date +%s); touch ${signs}/checking; until test -f ${signs}/awake; do sleep 0.1; done; test $(($(date +%s) - began)) -lt 10; }`;
  const dir = repository({ 'zeus.config.json': { check }, 'milestone.md': PLAN });
  const agent = scriptedAgent({
    async implementer(turn) {
      if (turn.env.ZEUS_TASK_TITLE.includes('b.txt')) await woken.opened;
      writeNamed(turn);
    },
  });
  const limits = { attemptMs: LIMIT_MS, silenceMs: LIMIT_MS, checkMs: LIMIT_MS, stallMs: LIMIT_MS };
  const { id } = await zeus.start({ ...milestoneIn(dir, agent), limits });
  await expect
    .poll(() => existsSync(join(signs, 'checking')) && agent.turns().length === 2, { interval: 50 })
    .toBe(true);

  const family = familyOf(zeus.server.pid);
  signalAll(family, 'STOP');
  await sleep(LIMIT_MS + 3000);
  signalAll(family, 'CONT');
  await sleep(1500);
  writeFiles(signs, { awake: '' });
  woken.open();

  expect(await zeus.settled(id)).toMatchObject({
    result: 'SUCCESS',
    errors: [],
    agentCalls: 2,
    tasks: [{ attempts: 1 }, { attempts: 1 }],
  });
});
