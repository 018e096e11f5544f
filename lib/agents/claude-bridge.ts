// On Linux, Claude Code's sandbox has a loopback of its own. This carries into it the ports of the machine's loopback
// that a project needs: its database, and a package registry that the environment names.
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { connect, createServer, type Server } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { orMissing } from '../problem.ts';

const NEEDED = /^DATABASE_URL$|(REGISTRY|INDEX_URL|GOPROXY)$/i;

const portsIn = (env: NodeJS.ProcessEnv) =>
  new Set(
    Object.entries(env).flatMap(([name, value = '']) => {
      const url = NEEDED.test(name) ? URL.parse(value) : null;
      return url?.port && ['127.0.0.1', 'localhost'].includes(url.hostname) ? Number(url.port) : [];
    }),
  );

const listenInside = (port: number, socket: string) => `
(socat TCP4-LISTEN:${port},bind=127.0.0.1,fork,reuseaddr UNIX-CONNECT:${socket} </dev/null >/dev/null 2>&1 &)
for _ in $(seq 500); do grep -qi ':${port.toString(16).padStart(4, '0')} 00000000:' /proc/net/tcp && break; sleep 0.01; done
`;

/** `work` gets the file that Claude Code is to source before each command, or null where no port is needed. */
export async function withBridge<T>(env: NodeJS.ProcessEnv, work: (envFile: string | null) => Promise<T>): Promise<T> {
  const ports = process.platform === 'linux' ? [...portsIn(env)] : [];
  if (ports.length === 0) return work(null);
  // A socket's path must be short.
  const folder = await mkdtemp('/tmp/zeus-bridge-');
  const servers: Server[] = [];
  try {
    let script = (env.CLAUDE_ENV_FILE && (await readFile(env.CLAUDE_ENV_FILE, 'utf8').catch(orMissing))) || '';
    for (const port of ports) {
      const socket = join(folder, String(port));
      const server = createServer((inner) => pipeline(inner, connect(port, '127.0.0.1'), inner, () => {}));
      servers.push(server);
      await once(server.listen(socket), 'listening');
      script += listenInside(port, socket);
    }
    await writeFile(join(folder, 'env.sh'), script);
    return await work(join(folder, 'env.sh'));
  } finally {
    for (const server of servers) server.close();
    await rm(folder, { recursive: true, force: true });
  }
}
