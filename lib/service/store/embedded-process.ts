// The embedded database's own process. PGlite runs queries on the thread that calls it, and its memory would slow
// down every program that Zeus starts, so it is kept out of the server. It ends when Zeus does, however Zeus ends.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { withFileLock } from '../../system/machine/file-lock.ts';
import { flush } from '../../system/machine/power.ts';
import { serveOnSocket } from './embedded-socket.ts';
import { FlushingFiles, flushing } from './flushing-files.ts';

const SETTINGS = [
  // WebAssembly never gives memory back, and the system caches the files anyway.
  'shared_buffers=16MB',
  // A plan that was kept from when a table was small would read all of it.
  'plan_cache_mode=force_custom_plan',
];

const [folder = '', socket = ''] = process.argv.slice(2);
const disconnected = process.connected ? once(process, 'disconnect') : null;
// A service manager signals every process at once, and Zeus needs its database to shut down.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => {});

/** Set up beside its place and moved there whole, so that a kill during the first start leaves no half-made database. */
async function create(): Promise<void> {
  const unfinished = `${folder}.new`;
  await rm(unfinished, { recursive: true, force: true });
  await (await PGlite.create(unfinished)).close();
  for (const name of ['', ...(await readdir(unfinished, { recursive: true }))]) await flush(join(unfinished, name));
  await rename(unfinished, folder);
  await flush(dirname(folder));
}

// PGlite takes no lock, and loses rows when it is opened twice. A killed Zeus's database may still be closing.
await withFileLock(`${folder}.lock`, async () => {
  if (!existsSync(folder) || (await readdir(folder)).length === 0) await create();
  // PGlite would take the folder for a new one, and write over what is left in it.
  if (!existsSync(join(folder, 'PG_VERSION'))) {
    console.error('Its file PG_VERSION is missing.');
    process.exit(1);
  }
  const startParams = [...flushing(PGlite), ...SETTINGS.flatMap((setting) => ['-c', setting])];
  const db = await PGlite.create({ fs: new FlushingFiles(folder), startParams });
  const stopServing = await serveOnSocket(db, socket);
  process.send?.('ready', () => {});
  await disconnected;
  await stopServing();
  await db.close();
});
await rm(dirname(socket), { recursive: true, force: true });
process.exit();
