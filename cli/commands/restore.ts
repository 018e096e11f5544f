import { resolve } from 'node:path';
import { dataFolder, startingEnv } from '../../lib/machine/installation.ts';
import { Problem } from '../../lib/messages/problem.ts';
import { tryToOwn } from '../../lib/server/ownership.ts';
import { openDatabase } from '../../lib/store/database.ts';
import { restore as fill } from '../../lib/store/restore.ts';
import { EXIT } from '../exit-codes.ts';
import { cliSays } from '../messages/index.ts';
import { answer } from '../terminal.ts';

export async function restore(file: string, options: { json?: boolean }): Promise<number> {
  const home = dataFolder();
  const unlock = await tryToOwn(home);
  if (!unlock) throw new Problem(409, 'in_use', cliSays.folderInUse({ home }));
  const db = await openDatabase(home, startingEnv.ZEUS_DATABASE_URL);
  const runs = await fill(db, resolve(file)).finally(db.close).finally(unlock);
  answer(options, { runs }, cliSays.restored({ runs }));
  return EXIT.ok;
}
