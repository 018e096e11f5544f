import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { tempDir } from '../../../e2e/support/sandbox.ts';
import { copyEmptyDatabase } from '../../../e2e/support/zeus.ts';
import { startEmbedded } from './embedded.ts';

test('the embedded database takes large values and errors, and a connection finds nothing of the one before it', async () => {
  const home = tempDir();
  await copyEmptyDatabase(home);
  const { config, stop } = await startEmbedded(home);
  onTestFinished(stop);
  const [first, second] = [new pg.Client(config), new pg.Client(config)].map((one) => one.on('error', () => {}));
  await first.connect();
  const secondConnected = second.connect();
  const echo = async (client, value) =>
    (await client.query({ name: 'echo', text: 'SELECT $1::text AS value', values: [value] })).rows[0].value;

  const large = '가'.repeat(1_000_000);
  expect((await echo(first, large)) === large).toBe(true);
  await expect(first.query('SELECT 1 / $1::int', [0])).rejects.toThrow('division by zero');
  expect(await echo(first, 'after an error')).toBe('after an error');
  await first.query('BEGIN; CREATE TABLE unfinished ()');
  first.connection.stream.destroy();

  await secondConnected;
  expect(await echo(second, 'under the same name')).toBe('under the same name');
  expect((await second.query("SELECT to_regclass('unfinished') AS found")).rows).toEqual([{ found: null }]);
});
