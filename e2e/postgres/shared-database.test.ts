import { once } from 'node:events';
import pg from 'pg';
import { expect, test } from 'vitest';
import { liveEvents } from '../support/live-events.ts';
import { doTask, TOOL, toolScript } from '../support/projects.ts';
import { gate, git } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { ownZeus } from '../support/zeus.ts';

async function sql(zeus, query) {
  const client = new pg.Client(zeus.env.ZEUS_DATABASE_URL);
  await client.connect();
  return client.query(query).finally(() => client.end());
}

test("processes that start together migrate once, share the work, and pass events to each other's sockets", async () => {
  const first = await ownZeus();
  const second = await ownZeus({ ZEUS_DATABASE_URL: first.env.ZEUS_DATABASE_URL });
  const worker = first.cli(['worker']);
  await Promise.all([first.serve(), second.serve(), once(worker.stderr, 'data')]);
  const agent = scriptedAgent(toolScript({ a: {}, b: {}, c: {} }));
  const { id, dir } = await first.start({ description: TOOL, ...agent.request });

  const received = liveEvents(second, id);
  const run = await first.settled(id);
  expect(run.result, JSON.stringify(run.errors)).toBe('SUCCESS');
  await expect.poll(() => received).toEqual(await first.events(id));
  expect(agent.turns('implementer')).toHaveLength(3);
  expect(git(dir, 'worktree', 'list').split('\n')).toHaveLength(1);
});

test('a run survives the loss of every connection', async () => {
  const zeus = await (await ownZeus()).serve();
  const [working, cut] = [gate(), gate()];
  const implementer = async (turn) => {
    working.open();
    await cut.opened;
    doTask(turn);
  };
  const agent = scriptedAgent(toolScript({ a: {} }, { implementer }));
  const { id } = await zeus.start({ description: TOOL, ...agent.request });
  await working.opened;
  await sql(
    zeus,
    'SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()',
  );
  cut.open();

  expect((await zeus.settled(id)).result).toBe('SUCCESS');
  expect(agent.turns('implementer')).toHaveLength(1);
});

test('a server outlives the loss of a connection while it confirms a delivery', async () => {
  const zeus = await (await ownZeus()).serve();
  await sql(
    zeus,
    `CREATE SEQUENCE cuts;
     CREATE FUNCTION cut() RETURNS trigger LANGUAGE plpgsql AS $$
       BEGIN PERFORM nextval('cuts'), pg_terminate_backend(pg_backend_pid()); RETURN OLD; END $$;
     CREATE TRIGGER cut BEFORE DELETE ON zeus_queue._private_jobs FOR EACH ROW EXECUTE FUNCTION cut();
     SELECT zeus_queue.add_job(id, '{"run": "gone", "job": "gone"}', max_attempts := 1) FROM zeus_workers`,
  );
  await expect.poll(async () => (await sql(zeus, 'SELECT is_called FROM cuts')).rows).toEqual([{ is_called: true }]);
  const { id } = await zeus.start({ description: TOOL, ...scriptedAgent(toolScript({ a: {} })).request });

  expect((await Promise.race([zeus.settled(id), zeus.server])).result).toBe('SUCCESS');
});

test('a database that a newer Zeus has migrated is refused', async () => {
  const zeus = await ownZeus();
  await zeus.cli(['status']);
  await sql(zeus, "INSERT INTO zeus_migrations VALUES ('9999_future')");

  expect(await zeus.cli(['status'])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('A newer Zeus') });
});
