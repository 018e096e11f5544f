// A throwaway Postgres server for a project's checks, agents and app. It has nothing to do with Zeus's own database.
import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { chown, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { glob } from 'tinyglobby';
import which from 'which';
import { say } from '../../core/messages/index.ts';
import { Fault } from '../../core/messages/problem.ts';
import { awakeNow } from '../../system/machine/awake.ts';
import { childEnv } from '../../system/processes/child-env.ts';
import { freePort } from '../../system/processes/ports.ts';
import { runProcess, startProcess } from '../../system/processes/process.ts';

export const POSTGRES_HINT = say.check.installPostgres;

/** Packages that keep the server's programs off PATH: Debian's, Red Hat's, Homebrew's and Postgres.app. */
const HIDDEN = {
  '/usr/lib/postgresql': '*/bin/initdb',
  '/usr': 'pgsql-*/bin/initdb',
  '/opt/homebrew/opt': 'postgresql*/bin/initdb',
  '/usr/local/opt': 'postgresql*/bin/initdb',
  '/Applications/Postgres.app/Contents/Versions': '*/bin/initdb',
};
const SETTINGS = ['fsync=off', 'unix_socket_directories=', 'dynamic_shared_memory_type=mmap', 'shared_buffers=16MB'];
/** Postgres refuses to run as root. */
const NOBODY = 65534;
const START_MS = 120_000;
/** The server is stopped when its user is done. This is only the most that a timer takes. */
const LIFETIME_MS = 2_000_000_000;

export type Env = Record<string, string>;

/** The folder of the server's programs. */
export async function findPostgres(): Promise<string | null> {
  const hidden = await Promise.all(Object.entries(HIDDEN).map(([cwd, path]) => glob(path, { cwd, absolute: true })));
  const newestFirst = hidden.flat().sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
  const path = [childEnv().PATH, ...newestFirst.map(dirname)].join(delimiter);
  for (const initdb of (await which('initdb', { path, nothrow: true, all: true })) ?? []) {
    const folder = dirname(await realpath(initdb));
    // Homebrew's libpq has initdb, and no server.
    if (existsSync(join(folder, 'postgres'))) return folder;
  }
  return null;
}

/** Under every name by which frameworks look for it, so that none falls back to a database of the user's. */
function addressOf(port: number, password: string): Env {
  const [host, user, name] = ['127.0.0.1', 'app', 'postgres'];
  const url = `postgresql://${user}:${password}@${host}:${port}/${name}`;
  const parts = { HOST: host, PORT: String(port), USER: user, PASSWORD: password };
  const prefixed = ['PG', 'POSTGRES_', 'DB_'].flatMap((prefix) =>
    Object.entries(parts).map(([part, value]) => [prefix + part, value]),
  );
  return {
    ...Object.fromEntries(prefixed),
    ...{ PGDATABASE: name, POSTGRES_DB: name, DB_NAME: name, DB_USERNAME: user, PGSSLMODE: 'disable' },
    ...{ DATABASE_URL: url, DIRECT_URL: url, POSTGRES_URL: url },
    SPRING_DATASOURCE_URL: `jdbc:postgresql://${host}:${port}/${name}`,
    SPRING_DATASOURCE_USERNAME: user,
    SPRING_DATASOURCE_PASSWORD: password,
  };
}

/** In the system's folder, because as another user Postgres can't enter Zeus's. */
const prefixOf = (owner: string) => `zeus-postgres-${owner}-`;

/** Gives `use` the address of an empty database that is gone afterwards, or null where Postgres is not installed. */
export async function withPostgres<T>(
  { owner, signal }: { owner: string; signal: AbortSignal },
  use: (env: Env | null) => Promise<T>,
): Promise<T> {
  const bin = await findPostgres();
  if (!bin) return use(null);
  const cwd = await mkdtemp(join(tmpdir(), prefixOf(owner)));
  try {
    const password = randomBytes(16).toString('hex');
    const user = process.getuid?.() === 0 ? NOBODY : undefined;
    await writeFile(join(cwd, 'password'), password);
    if (user) await Promise.all([cwd, join(cwd, 'password')].map((path) => chown(path, user, user)));
    const options = { cwd, user, signal, env: { LC_ALL: 'C' }, timeoutMs: START_MS };
    const flags = '-D data -U app -A scram-sha-256 --pwfile password -E UTF8 --no-locale --no-sync'.split(' ');
    const made = await runProcess([join(bin, 'initdb'), ...flags], options);
    if (!made.ok) throw new Fault(say.check.databaseNotMade({ output: made.output }));

    const port = await freePort();
    const settings = [...SETTINGS, 'listen_addresses=127.0.0.1', `port=${port}`].flatMap((setting) => ['-c', setting]);
    const server = startProcess([join(bin, 'postgres'), '-D', 'data', ...settings], {
      ...options,
      timeoutMs: LIFETIME_MS,
    });
    try {
      const deadline = awakeNow() + START_MS;
      while (!server.output().includes('ready to accept connections')) {
        const end = await Promise.race([server.ended, sleep(50)]);
        signal.throwIfAborted();
        if (end || awakeNow() > deadline) throw new Fault(say.check.databaseNotStarted({ output: server.output() }));
      }
      return await use(addressOf(port, password));
    } finally {
      await server.stop();
    }
  } finally {
    await rm(cwd, { recursive: true, force: true, maxRetries: 3 });
  }
}

export const withPostgresIf: <T>(isNeeded: boolean, ...rest: Parameters<typeof withPostgres<T>>) => Promise<T> = (
  isNeeded,
  context,
  use,
) => (isNeeded ? withPostgres(context, use) : use(null));

/** Removes what a killed worker's servers left. */
export async function removeDatabases(owner: string): Promise<void> {
  const options = { cwd: tmpdir(), onlyDirectories: true, expandDirectories: false, absolute: true };
  for (const folder of await glob(`${prefixOf(owner)}*`, options)) await rm(folder, { recursive: true, force: true });
}
