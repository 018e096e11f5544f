import { execFileSync } from 'node:child_process';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { reachServer } from '../../lib/service/store/server.ts';
import { freePort, isTaken } from '../../lib/system/processes/ports.ts';
import { liveEvents } from '../support/live-events.ts';
import { TOOL, toolScript } from '../support/projects.ts';
import { writeFiles } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { ownZeus } from '../support/zeus.ts';

/** The address of a real PgBouncer before that database. With `tls` it wants TLS, and its certificate is its own. */
async function pooled(address, { tls }) {
  const url = new URL(address);
  // As root it must become another user, who can't enter the tests' folder.
  const [folder, port] = [mkdtempSync(join(tmpdir(), 'zeus-pooler-')), await freePort()];
  const secure = 'client_tls_sslmode = require\nclient_tls_key_file = key.pem\nclient_tls_cert_file = cert.pem';
  writeFiles(folder, {
    'pooler.ini': `[databases]
* = host=${url.hostname} port=${url.port} user=${url.username} ${url.password && `password=${url.password}`}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
${tls ? secure : ''}`,
  });
  const certificate = 'req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=pooler';
  execFileSync('openssl', certificate.split(' '), { cwd: folder, stdio: 'ignore' });
  for (const path of [folder, join(folder, 'key.pem')]) chmodSync(path, 0o755);
  const user = process.getuid() === 0 ? ['--user', 'nobody'] : [];
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const pooler = execa('pgbouncer', [...user, 'pooler.ini'], { cwd: folder, env, reject: false });
  onTestFinished(async () => {
    pooler.kill('SIGKILL');
    await pooler;
    rmSync(folder, { recursive: true });
  });
  await expect.poll(() => isTaken(port)).toBe(true);
  url.port = String(port);
  return url.href;
}

test("through PgBouncer with sslmode=require, a run ends well, and another server's socket gets its events", async () => {
  const first = await ownZeus();
  first.env.ZEUS_DATABASE_URL = `${await pooled(first.env.ZEUS_DATABASE_URL, { tls: true })}?sslmode=require`;
  const second = await ownZeus({ ZEUS_DATABASE_URL: first.env.ZEUS_DATABASE_URL });
  await Promise.all([first.serve(), second.serve()]);
  const { id } = await first.start({ description: TOOL, ...scriptedAgent(toolScript({ a: {} })).request });
  const received = liveEvents(second, id);

  expect((await first.settled(id)).result).toBe('SUCCESS');
  await expect.poll(() => received).toEqual(await first.events(id));
});

test.for([
  [true, { prefer: true, allow: true, 'verify-full': false, disable: false }],
  [false, { prefer: true, require: false }],
])('where the server wants TLS: %s, each sslmode connects as it does for psql', async ([tls, connects]) => {
  const zeus = await ownZeus();
  const url = await pooled(zeus.env.ZEUS_DATABASE_URL, { tls });
  for (const [mode, isReached] of Object.entries(connects)) {
    const reached = await reachServer(`${url}?sslmode=${mode}`).then(Boolean, () => false);
    expect([mode, reached]).toEqual([mode, isReached]);
  }
});
