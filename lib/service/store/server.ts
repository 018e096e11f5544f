// The way to a Postgres server. It sends no startup parameter of its own, since a pooler such as PgBouncer refuses those.
import pg from 'pg';
import { say } from '../../core/messages/index.ts';
import { codeOf, messageOf, Problem } from '../../core/messages/problem.ts';
import { startingEnv } from '../../system/machine/installation.ts';

const CONNECT_TIMEOUT_MS = 5000;
export const TRANSACTION_TIMEOUT_MS = 60_000;

/** The modes in which psql tries one way, and then the other. */
const FALLBACKS: Record<string, string[]> = { prefer: ['prefer', 'disable'], allow: ['disable', 'prefer'] };

/** The addresses to try, in which `sslmode` means what it does to psql. To the driver, `require` is `verify-full`. */
function addressesOf(url: string): string[] {
  const [place, query] = url.split(/\?(.*)/s);
  const given = new URLSearchParams(query);
  const mode = given.get('sslmode') ?? startingEnv.PGSSLMODE;
  if (!mode || mode === 'no-verify' || given.has('uselibpqcompat')) return [url];
  return (FALLBACKS[mode] ?? [mode]).map(
    (sslmode) => `${place}?${new URLSearchParams({ ...Object.fromEntries(given), sslmode, uselibpqcompat: 'true' })}`,
  );
}

async function tryAddress(connectionString: string): Promise<string> {
  let client: pg.Client | undefined;
  try {
    client = new pg.Client({ connectionString, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
    await client.connect();
  } catch (error) {
    const where = client ? ` (${client.host}:${client.port})` : '';
    const cause = messageOf(error) || String(codeOf(error));
    throw new Problem(424, 'database_unreachable', say.server.databaseUnreachable({ where, cause }));
  }
  await client.end();
  return connectionString;
}

export async function reachServer(url: string, max = 1): Promise<{ config: pg.PoolConfig; stop(): Promise<void> }> {
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new Problem(400, 'database_url', say.server.badDatabaseUrl);
  }
  const [first = url, second] = addressesOf(url);
  const config = {
    connectionString: await tryAddress(first).catch((error) => (second ? tryAddress(second) : Promise.reject(error))),
    max,
    keepAlive: true,
    keepAliveInitialDelayMillis: CONNECT_TIMEOUT_MS,
    connectionTimeoutMillis: TRANSACTION_TIMEOUT_MS,
  };
  return { config, stop: async () => {} };
}
