// How each kind of service is found on the machine, and started empty.

import { existsSync } from 'node:fs';
import { readdir, realpath } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import which from 'which';
import { say } from '../../../../core/messages/index.ts';
import type { Message } from '../../../../core/messages/message.ts';
import type { ServiceKind } from '../../../../core/rules/state/environment.ts';
import { childEnv } from '../../../../system/processes/child-env.ts';
import type { Service } from './service.ts';

/** Each command runs in the service's own empty folder. */
interface Recipe {
  files?: Record<string, string>;
  before?: string[];
  start: string[];
  /** What it prints once it takes connections. */
  ready: RegExp;
  after?: string[];
}

interface Server {
  programs: string[];
  hint: Message;
  /** `isAlone`: nothing but the project's own code can reach it. */
  recipe(service: Service, program: string, folder: string, isAlone: boolean): Recipe;
}

const beside = (program: string, name: string) =>
  ['.', '../bin', '../scripts'].map((folder) => join(dirname(program), folder, name)).find((path) => existsSync(path));

const postgres: Server['recipe'] = (
  { port, user = 'postgres', password, database = user },
  program,
  _folder,
  isAlone,
) => {
  const settings = `fsync=off unix_socket_directories= dynamic_shared_memory_type=mmap shared_buffers=16MB listen_addresses=localhost port=${port}`;
  const login = password && !isAlone ? ['-A', 'scram-sha-256', '--pwfile', 'password'] : ['-A', 'trust'];
  const address = `host=127.0.0.1 port=${port} dbname=postgres passfile=passfile`;
  return {
    files: { password: password ?? '', passfile: `*:*:*:*:${password?.replace(/[:\\]/g, '\\$&')}` },
    before: [
      beside(program, 'initdb') ?? 'initdb',
      '-U',
      user,
      ...login,
      ...'-D data -E UTF8 --no-locale --no-sync'.split(' '),
    ],
    start: [program, '-D', 'data', ...settings.split(' ').flatMap((setting) => ['-c', setting])],
    ready: /ready to accept connections/,
    after:
      database === 'postgres'
        ? undefined
        : [beside(program, 'createdb') ?? 'createdb', '-U', user, `--maintenance-db=${address}`, '--', database],
  };
};

const mysql: Server['recipe'] = ({ port, user, password = '', rootPassword, database }, program, folder) => {
  const text = (value: string) => `'${value.replace(/['\\]/g, '\\$&').replace(/[\r\n]/g, '')}'`;
  const passwords = {
    root: rootPassword ?? '',
    ...(user && { [user]: user === 'root' ? (rootPassword ?? password) : password }),
  };
  // Zeus's own servers are never reached from elsewhere, so every account may do everything.
  const accounts = Object.entries(passwords).flatMap(([name, secret]) =>
    ['127.0.0.1', '::1'].flatMap((host) => [
      `CREATE USER IF NOT EXISTS ${text(name)}@'${host}';`,
      `ALTER USER ${text(name)}@'${host}' IDENTIFIED BY ${text(secret)};`,
      `GRANT ALL ON *.* TO ${text(name)}@'${host}' WITH GRANT OPTION;`,
    ]),
  );
  const made = database ? [`CREATE DATABASE IF NOT EXISTS \`${database.replace(/[`\r\n]/g, '')}\`;`] : [];
  const settings = [
    '--no-defaults',
    `--datadir=${folder}/data`,
    '--innodb-buffer-pool-size=32M',
    '--innodb-log-file-size=8M',
  ];
  const installer = beside(program, 'mariadb-install-db');
  return {
    files: { 'init.sql': [...made, ...accounts, ''].join('\n') },
    before: installer
      ? [installer, ...settings, '--auth-root-authentication-method=normal', '--skip-test-db', '--skip-name-resolve']
      : [program, ...settings, '--initialize-insecure'],
    start: [
      ...[program, ...settings, `--port=${port}`, `--socket=${folder}/socket`, `--init-file=${folder}/init.sql`],
      ...'--bind-address=127.0.0.1 --skip-name-resolve --skip-log-bin --character-set-server=utf8mb4'.split(' '),
      ...['--innodb-flush-log-at-trx-commit=0', '--loose-mysqlx=0', '--loose-debug-no-sync'],
    ],
    ready: /d: ready for connections/,
  };
};

const redis: Server['recipe'] = ({ port, password }, program) => ({
  start: [
    program,
    '--port',
    String(port),
    '--bind',
    '127.0.0.1',
    '-::1',
    '--save',
    '',
    ...(password ? ['--requirepass', password] : []),
  ],
  ready: /ready to accept connections/i,
});

/** It asks for no login, but refuses one that it does not know. Only its shell can make one. */
const mongodb: Server['recipe'] = ({ port, user, password }, program) => {
  const account = JSON.stringify({ user, pwd: password, roles: ['root'] });
  const shell = beside(program, 'mongosh') ?? beside(program, 'mongo') ?? 'mongosh';
  return {
    start: [program, '--dbpath', '.', '--port', String(port), '--bind_ip', '127.0.0.1', '--nounixsocket'],
    ready: /waiting for connections/i,
    after: user
      ? [shell, '--quiet', '--port', String(port), 'admin', '--eval', `db.createUser(${account})`]
      : undefined,
  };
};

export const SERVERS: Record<ServiceKind, Server> = {
  postgres: { programs: ['postgres'], hint: say.check.installPostgres, recipe: postgres },
  mysql: { programs: ['mysqld', 'mariadbd'], hint: say.environment.installMysql, recipe: mysql },
  redis: { programs: ['redis-server', 'valkey-server'], hint: say.environment.installRedis, recipe: redis },
  mongodb: { programs: ['mongod'], hint: say.environment.installMongodb, recipe: mongodb },
};

/** Packages that keep their servers off PATH: Debian's, Red Hat's, Homebrew's and Postgres.app. */
const OFF_PATH = {
  '/usr/lib/postgresql': /./,
  '/usr': /^pgsql-/,
  '/opt/homebrew/opt': /^(postgresql|mysql|mariadb|mongodb-community)/,
  '/usr/local/opt': /^(postgresql|mysql|mariadb|mongodb-community)/,
  '/Applications/Postgres.app/Contents/Versions': /./,
};

/** Every start of Zeus asks for this, and a glob would follow each link in `/usr/bin`. */
async function foldersOffPath(): Promise<string[]> {
  const found = Object.entries(OFF_PATH).map(async ([parent, pattern]) =>
    (await readdir(parent).catch(() => [])).flatMap((name) => (pattern.test(name) ? join(parent, name, 'bin') : [])),
  );
  return ['/usr/sbin', '/usr/libexec', ...(await Promise.all(found)).flat()];
}

/** Its program in the folder where that really is, the newest if there are several off PATH. */
export async function findServer(kind: ServiceKind): Promise<string | null> {
  const newestFirst = (await foldersOffPath()).sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
  const path = [childEnv().PATH, ...newestFirst].join(delimiter);
  for (const program of SERVERS[kind].programs) {
    const found = await which(program, { path, nothrow: true });
    if (!found) continue;
    // Redis does what the name under which it is called says.
    const real = await realpath(found);
    return beside(real, program) ?? real;
  }
  return null;
}
