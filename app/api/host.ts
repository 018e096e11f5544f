import type { Context } from 'hono';
import { languageOf } from '../../lib/api/shapes.ts';
import type { Engine } from '../../lib/engine/engine.ts';
import { folderMissing, isFolderMissing } from '../../lib/engine/missing-folder.ts';
import { KINDS } from '../../lib/kinds/index.ts';
import type { Host } from '../../lib/kinds/kind.ts';
import { runJson, runSchema } from '../../lib/runs/json.ts';
import { planOf } from '../../lib/runs/plan.ts';
import { completed } from '../../lib/runs/start.ts';
import { getRun } from '../../lib/store/read-runs.ts';

/** A run as a route answers with it. */
export const present = async ({ db }: Engine, context: Context, id: string) =>
  runJson(await getRun(db, id), languageOf(context));

/** The server as the routes of a kind of run see it. */
export const hostOf = (engine: Engine): Host => ({
  home: engine.home,
  kinds: KINDS,
  completed: (request) => completed(engine, request),
  runSchema,
  async runInFolder(id) {
    const { run } = await getRun(engine.db, id);
    if (isFolderMissing(run)) throw folderMissing(run);
    return run;
  },
  present: (context, id) => present(engine, context, id),
  plan: planOf,
  request: (id, signal) => engine.request(id, signal),
});
