import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { PoolConfig } from 'pg';
import { PACKAGE_ROOT } from '../installation.ts';

const SOCKET_NAME = '.s.PGSQL.5432';
/** macOS allows 104 bytes in the path of a Unix socket, Linux 108. */
const MAX_SOCKET_PATH = 100;

async function startThread(folder: string, socket: string | null): Promise<Worker> {
  const thread = new Worker(join(PACKAGE_ROOT, 'dist/lib/store/embedded-thread.js'), {
    workerData: { folder, socket },
  });
  await once(thread, 'message');
  return thread;
}

/** Set up beside its place and moved there whole, so that a kill during the first start leaves no half-made database. */
async function create(folder: string): Promise<void> {
  const unfinished = `${folder}.new`;
  await rm(unfinished, { recursive: true, force: true });
  await (await startThread(unfinished, null)).terminate();
  await rename(unfinished, folder);
}

/** The socket asks for no password, so it lives in a folder that only this user can enter. */
async function socketFolder(home: string): Promise<string> {
  const folder = join(home, 'socket');
  if (Buffer.byteLength(join(folder, SOCKET_NAME)) > MAX_SOCKET_PATH) return mkdtemp(join(tmpdir(), 'zeus-'));
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { mode: 0o700 });
  return folder;
}

/** PGlite takes no lock and loses rows when opened twice: the caller must own the data folder. */
export async function startEmbedded(home: string): Promise<{ config: PoolConfig; stop(): Promise<void> }> {
  const folder = join(home, 'database');
  if (!existsSync(folder)) await create(folder);
  const host = await socketFolder(home);
  const thread = await startThread(folder, join(host, SOCKET_NAME));
  return {
    // All connections share one backend, and the socket server can interleave two connections' messages within a
    // statement. One connection for all queries rules that out.
    config: { host, port: 5432, user: 'postgres', database: 'postgres', ssl: false, max: 1, idleTimeoutMillis: 0 },
    async stop() {
      thread.postMessage('stop');
      await once(thread, 'message');
      await thread.terminate();
      await rm(host, { recursive: true, force: true });
    },
  };
}
