import type { Context } from 'hono';
import { KINDS } from '../../lib/kinds/index.ts';
import type { Host } from '../../lib/kinds/kind.ts';
import type { Engine } from '../../lib/service/engine/engine.ts';
import { folderMissing, isFolderMissing } from '../../lib/service/engine/missing-folder.ts';
import { runJson, runSchema } from '../../lib/service/runs/json.ts';
import { planOf } from '../../lib/service/runs/plan.ts';
import { completed } from '../../lib/service/runs/start.ts';
import { getRun } from '../../lib/service/store/read-runs.ts';
import { languageOf } from '../../lib/shared/api/shapes.ts';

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
  send: (id, name, payload) => engine.request(id, { type: 'kind', name, payload }),
});
