import { once } from 'node:events';
import { Engine } from '../../lib/engine/engine.ts';
import { dataFolder, startingEnv } from '../../lib/installation.ts';
import { Problem } from '../../lib/problem.ts';
import { openDatabase } from '../../lib/store/database.ts';
import { startWorkers } from '../../workers/workers.ts';
import { EXIT } from '../exit-codes.ts';
import { onStopRequest, tell } from '../terminal.ts';

export async function worker(): Promise<number> {
  const url = startingEnv.ZEUS_DATABASE_URL;
  if (!url) {
    throw new Problem(
      400,
      'invalid',
      'A worker of its own needs ZEUS_DATABASE_URL. With the embedded database, "zeus serve" has the workers.',
    );
  }
  const stop = onStopRequest();
  const db = await openDatabase(dataFolder(), url);
  const engine = new Engine(db, dataFolder());
  const stopWorkers = await startWorkers(engine, 'all');
  tell('The worker is ready.');
  if (!stop.aborted) await once(stop, 'abort');
  await stopWorkers();
  await engine.files.flush();
  await db.close();
  return EXIT.ok;
}
