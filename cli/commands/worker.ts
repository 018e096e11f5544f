import { once } from 'node:events';
import { Engine } from '../../lib/engine/engine.ts';
import { dataFolder, startingEnv } from '../../lib/machine/installation.ts';
import { Problem } from '../../lib/messages/problem.ts';
import { openDatabase } from '../../lib/store/database.ts';
import { startWorkers } from '../../workers/workers.ts';
import { EXIT } from '../exit-codes.ts';
import { onStopRequest, tell } from '../terminal.ts';
import { type WorkerFlags, workerOptions } from '../worker-options.ts';

export async function worker(flags: WorkerFlags): Promise<number> {
  const options = workerOptions(flags);
  const url = startingEnv.ZEUS_DATABASE_URL;
  if (!url) {
    throw new Problem(
      400,
      'invalid',
      'A worker of its own needs ZEUS_DATABASE_URL. With the embedded database, "zeus serve" has the workers.',
    );
  }
  const stop = onStopRequest();
  const db = await openDatabase(dataFolder(), url, 'worker');
  const engine = await Engine.open(db, dataFolder());
  const stopWorkers = await startWorkers(engine, options, null);
  tell('The worker is ready.');
  if (!stop.aborted) await once(stop, 'abort');
  tell('Draining. Jobs that do not end in time go on elsewhere.');
  await stopWorkers();
  await engine.files.flush();
  await db.close();
  return EXIT.ok;
}
