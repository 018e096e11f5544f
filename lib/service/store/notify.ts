import pg from 'pg';
import type { Database, Transaction } from './database.ts';

const CHANNEL = 'zeus_run';
const RECONNECT_MS = 1000;
const POLL_MS = 1000;

/** Tells other processes, when the transaction commits, that a run has changed. */
export async function notifyOthers(db: Database, tx: Transaction, runId: string): Promise<void> {
  if (!db.embedded) await tx.$executeRaw`SELECT pg_notify(${CHANNEL}, ${runId})`;
}

/** A pooler gives out a process id of its own making. In its transaction mode, no notice would arrive. */
const isPooled = async (client: pg.Client & { processID?: number }) =>
  (await client.query<{ pid: number }>('SELECT pg_backend_pid() AS pid')).rows[0]?.pid !== client.processID;

/** Passes other processes' notices on to `changes`, and reconnects. Returns the function that stops it. */
export function listenForChanges(config: pg.ClientConfig, changes: Database['changes']): () => Promise<void> {
  let client: pg.Client;
  let retry: NodeJS.Timeout | undefined;
  let poll: NodeJS.Timeout | undefined;
  let stopped = false;
  const connect = () => {
    client = new pg.Client(config);
    const current = client;
    current.on('notification', ({ payload }) => changes.emit('run', payload ?? null));
    current.on('error', () => current.end());
    current.on('end', () => {
      if (!stopped) retry = setTimeout(connect, RECONNECT_MS);
    });
    current
      .connect()
      .then(() => current.query(`LISTEN ${CHANNEL}`))
      .then(async () => {
        if (await isPooled(current)) poll ??= setInterval(() => changes.emit('run', null), POLL_MS).unref();
      })
      .then(
        () => changes.emit('run', null),
        () => current.end(),
      );
  };
  connect();
  return async () => {
    stopped = true;
    clearTimeout(retry);
    clearInterval(poll);
    await client.end();
  };
}
