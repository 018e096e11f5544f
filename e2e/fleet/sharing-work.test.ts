import { expect, onTestFinished, test } from 'vitest';
import { expectUsable, openPage, sees, visit } from '../support/browser.ts';
import { calculator, WORK } from '../support/calculator.ts';
import { ASKED, MISTAKEN, RIGHT, rivals, WEAK } from '../support/contests.ts';
import { server, sharedFleet, worker } from '../support/fleet/fleet.ts';
import { doTask, TOOL, toolScript } from '../support/projects.ts';
import { gate, git, together } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { outputs, withSteps, workflowIn } from '../support/workflows.ts';

const fleet = sharedFleet(server('east', '--slots', '0'), worker('w1', '--slots', '1'), worker('w2', '--slots', '1'), {
  ...worker('plain', '--agents', 'starter'),
  env: { ZEUS_SANDBOX: 'off' },
});

const start = (agent, description = TOOL) => fleet.east.start({ description, review: false, ...agent.request });
const waits = async () => (await fleet.overview()).jobs.flatMap(({ waitsFor }) => waitsFor ?? []);
const succeed = async (...runs) => {
  for (const { id } of runs) expect((await fleet.east.settled(id)).result).toBe('SUCCESS');
};

test("an agent's limit holds over all workers and runs, and only workers that offer the agent get its turns", async () => {
  await fleet.east.api('POST', '/settings', { fleet: { agentLimits: { command: 1 } } });
  onTestFinished(() => fleet.east.api('POST', '/settings', { fleet: {} }));
  const seen = gate();
  const atOnce = { now: 0, most: 0 };
  const agent = scriptedAgent(
    toolScript(
      { a: {}, b: {} },
      {
        async implementer(turn) {
          atOnce.most = Math.max(atOnce.most, ++atOnce.now);
          await seen.opened;
          doTask(turn);
          atOnce.now -= 1;
        },
      },
    ),
  );
  const runs = [await start(agent), await start(agent)];
  await expect.poll(async () => [atOnce.now, ...new Set(await waits())]).toEqual([1, 'agent_limit']);
  const metrics = await fleet.east.api('GET', '/metrics');
  const listed = await fleet.east.cli(['fleet']);
  seen.open();
  await succeed(...runs);

  expect(atOnce.most).toBe(1);
  expect(agent.turns().map(fleet.of)).not.toContain(fleet.plain);
  expect(metrics.headers.get('content-type')).toContain('text/plain; version=0.0.4');
  expect(metrics.body.split('\n')).toEqual(
    expect.arrayContaining([
      'zeus_agent_turns{agent="command"} 1',
      'zeus_workers{state="ready"} 4',
      'zeus_slots 6',
      'zeus_workers_unconfined 1',
    ]),
  );
  expect(listed.stdout).toMatch(/ready +plain .*\(no sandbox\).*waits .* Its agent is at its limit/s);
  const logged = fleet.machines.flatMap(({ log }) => log).filter((line) => line.includes(runs[0].id));
  expect(logged.map((line) => JSON.parse(line))).toContainEqual(
    expect.objectContaining({
      msg: 'Job ended',
      kind: 'turn',
      task: 'a',
      how: 'done',
      worker: expect.stringMatching(/^w\d$/),
    }),
  );
});

test('a small run gets the next free slot, ahead of the older jobs of a large one', async () => {
  const [one, rest] = [gate(), gate()];
  const large = scriptedAgent(
    toolScript(
      { a: {}, b: {}, c: {}, d: {} },
      { implementer: (turn) => (turn.task === 'a' ? one : rest).opened.then(() => doTask(turn)) },
    ),
  );
  const small = scriptedAgent(toolScript({ only: {} }));
  const first = await start(large);
  await expect.poll(() => large.turns('implementer')).toHaveLength(2);
  const second = await start(small);
  await expect.poll(waits).toEqual(['no_slot', 'no_slot', 'no_slot']);
  one.open();
  await expect.poll(() => small.turns('planner')).not.toEqual([]);
  expect(large.turns('implementer').length).toBeLessThan(4);
  rest.open();
  await succeed(first, second);
});

test("a provider's limit pauses its agent for every run, and the page shows it and lifts it", async () => {
  const limited = { code: 1, stderr: 'Too many requests, retry after 2 hours' };
  const implementer = (turn) => (agent.turns('implementer').length === 1 ? limited : doTask(turn));
  const agent = scriptedAgent(toolScript({ a: {} }, { implementer }));
  const first = await start(agent);
  await expect
    .poll(async () => (await fleet.overview()).pauses)
    .toMatchObject([{ agent: 'command', reason: 'rate_limit' }]);
  const turns = agent.turns().length;
  const second = await start(agent);

  const page = await openPage({ viewport: { width: 320, height: 700 } });
  await visit(page, fleet.east, '/fleet');
  const row = (table, text) => page.getByRole('table', { name: table }).getByRole('row').filter({ hasText: text });
  await sees(row('Workers', 'plain')).toContainText(/Ready0 \/ 4StarterNo sandboxZEUS_SANDBOX is off/);
  await sees(row('Workers', 'w1')).toContainText(/Ready.*On/);
  await sees(row('Agents', 'Your own command')).toContainText(/Paused.*Usage limit reached. Resumes by itself/);
  await expectUsable(page);
  expect(agent.turns()).toHaveLength(turns);
  await page.getByRole('button', { name: '한국어' }).click();
  await sees(row('워커', 'plain')).toContainText('ZEUS_SANDBOX가 off로');
  await page.getByRole('button', { name: '지금 재개' }).click();
  await succeed(first, second);
  await sees(page.getByText('진행하거나 기다리는 일이 없습니다.')).toBeVisible();
});

test('work that no live worker can do waits, says why, and goes on when one joins', async () => {
  await Promise.all([fleet.w1.kill('SIGTERM'), fleet.w2.kill('SIGTERM')]);
  const run = await start(scriptedAgent(toolScript({ a: {} })), `${TOOL} <b>later</b>`);
  const page = await openPage();
  await visit(page, fleet.east, '/fleet');
  await sees(page.getByRole('table', { name: 'Queue' })).toContainText(/<b>later<\/b>.*No worker has this agent/);
  await fleet.w1.boot();
  await succeed(run);
});

test("an agent's call of ZEUS_TOOL is run by the worker that has its turn", async () => {
  const calls = [];
  async function implementer(turn) {
    doTask(turn);
    calls.push(await turn.tool('check'));
  }
  await succeed(await start(scriptedAgent(toolScript({ a: {} }, { implementer }))));

  expect(calls).toMatchObject([{ exitCode: 0, stdout: expect.stringContaining('make test: passed') }]);
});

test("a contest's entries spread over the workers, and the winner lands with a rival's tests", async () => {
  await fleet.ready();
  const [dir, all, script] = [calculator(), together(2), rivals(MISTAKEN, WEAK, RIGHT)];
  const agent = scriptedAgent({ ...script, implementer: (turn) => all().then(() => script.implementer(turn)) });
  const run = await fleet.east.build({ kind: 'change', dir, description: ASKED, contest: 3, ...agent.request });
  expect([run.result, run.tasks[0].contest.winner]).toEqual(['SUCCESS', expect.stringMatching(/3$/)]);
  expect(run.tasks[0].contest.added).toEqual(['test/half_2.test.js']);
  expect(new Set(run.workflowTasks.map(({ worker }) => worker)).size).toBeGreaterThan(1);
});

test("a scheduled workflow fires once, and its commands, their commit and a run that it starts go through workers' mirrors", async () => {
  await fleet.ready();
  const dir = withSteps({
    note: { run: 'echo $TEST_MACHINE > NOTES.txt', commit: true },
    more: { needs: 'note', start: { kind: 'change', description: 'Add double' } },
    here: { needs: 'more', run: 'echo $TEST_MACHINE $(cat NOTES.txt) $(git rev-list --count main)', local: true },
  });
  git(dir, 'config', 'zeus.allow', 'variable TEST_MACHINE');
  const request = workflowIn(
    dir,
    scriptedAgent({
      implementer: ({ write, verdict }) => void [write(WORK), verdict({ lessons: ['Sums are whole cents.'] })],
    }),
  );
  const { id } = (await fleet.east.api('POST', '/schedules', { cron: '0 0 1 1 *', request })).body;
  await fleet.postgres.sql(`UPDATE zeus_schedules SET due_at = now() WHERE id = '${id}'`);
  const started = () => fleet.postgres.sql(`SELECT id FROM zeus_runs WHERE kind = 'workflow'`);
  await expect.poll(started).toHaveLength(1);
  const run = await fleet.east.settled((await started())[0].id);
  expect([run.result, outputs(run).here]).toEqual(['SUCCESS', expect.stringMatching(/^east (w1|w2|plain) 1$/)]);
  expect(await started()).toHaveLength(1);
  expect((await fleet.east.api('GET', `/lessons?dir=${dir}`)).body.lessons).toMatchObject([
    { text: 'Sums are whole cents.' },
  ]);
});
