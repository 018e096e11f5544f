import type { Engine } from '../lib/engine/engine.ts';
import { offeredElsewhere } from '../lib/fleet/home.ts';
import type { JobContext } from '../lib/jobs/context.ts';
import { kindOf } from '../lib/kinds/index.ts';
import type { Run } from '../lib/rules/state/run.ts';
import { findArtifact, readArtifact, saveArtifact } from '../lib/store/artifacts.ts';

/** What the engine's own jobs get. Those of a kind of run don't see the engine. */
export interface WorkerContext extends JobContext {
  engine: Engine;
}

/** The part of a job's context that comes from the engine. */
export function contextFrom(engine: Engine, run: Run) {
  const { db, home } = engine;
  return {
    engine,
    home,
    workflow: kindOf(run).workflow,
    isHome: engine.isHome(run),
    isShared: !db.embedded,
    agentsElsewhere: async () => (await offeredElsewhere(engine)).agents,
    artifacts: {
      read: (name) => readArtifact(db, run.id, name),
      find: (name) => findArtifact(db, run.id, name).then((found) => found && Buffer.from(found.bytes)),
      save: (name, mediaType, bytes) => saveArtifact(db, run.id, name, mediaType, bytes),
    },
  } satisfies Partial<WorkerContext>;
}
