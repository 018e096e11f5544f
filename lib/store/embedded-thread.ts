// PGlite runs queries on the thread that calls it, so it gets one of its own.
import { parentPort, workerData } from 'node:worker_threads';
import { PGlite } from '@electric-sql/pglite';
import { PGLiteSocketServer } from '@electric-sql/pglite-socket';

const { folder, socket } = workerData as { folder: string; socket: string | null };
const db = await PGlite.create(folder);

if (socket === null) {
  await db.close();
  parentPort?.postMessage('ready');
} else {
  const server = new PGLiteSocketServer({ db, path: socket, maxConnections: 16 });
  await server.start();
  parentPort?.postMessage('ready');
  parentPort?.once('message', async () => {
    await server.stop();
    await db.close();
    parentPort?.postMessage('closed');
  });
}
