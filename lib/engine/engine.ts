import { Problem } from '../problem.ts';
import { advance } from '../rules/advance.ts';
import { Refusal } from '../rules/draft.ts';
import type { RunEvent } from '../rules/events.ts';
import type { Signal } from '../rules/jobs.ts';
import type { Run } from '../rules/run.ts';
import { hasEnded } from '../rules/statuses.ts';
import type { Database } from '../store/database.ts';
import { redeliver } from '../store/leases.ts';
import { changeRun, insertRun, type NewRun } from '../store/write-runs.ts';
import { workflows } from '../workflows/index.ts';
import { Previews } from './previews.ts';
import { ProjectFiles } from './project-files.ts';

const upon = (signal: Signal) => (run: Run) => advance(run, signal, Date.now(), workflows[run.kind]);

/** What a run that is taken up from its folder must find there. */
const isTurningPoint = (event: RunEvent) =>
  ['phase', 'run', 'decision'].includes(event.type) || (event.type === 'task' && hasEnded(event));

/** Joins the pure rules to the database. Every change of a run goes through here. */
export class Engine {
  readonly db: Database;
  readonly home: string;
  readonly files: ProjectFiles;
  readonly previews: Previews;
  /** The runs that users have asked this process to act on. A foreground command works on these alone. */
  readonly requested = new Set<string>();

  constructor(db: Database, home: string) {
    this.db = db;
    this.home = home;
    this.files = new ProjectFiles(db);
    this.previews = new Previews(home);
  }

  /** Stores and starts a run. False when its folder or idempotency key is taken. */
  async start(fresh: NewRun, request: { idempotencyKey?: string; requestHash?: string }): Promise<boolean> {
    const { run } = fresh;
    this.requested.add(run.id);
    const stored = await insertRun(this.db, fresh, request, upon({ type: 'start' }));
    if (stored) await this.files.update(run.id);
    else this.requested.delete(run.id);
    return stored;
  }

  /** Throws a `Refusal` when the signal does not apply. */
  async send(id: string, signal: Signal): Promise<Run> {
    const { run, events } = await changeRun(this.db, id, upon(signal));
    if (events.some(isTurningPoint)) await this.files.update(id);
    else if (events.length > 0) this.files.updateSoon(id);
    return run;
  }

  /** A user's signal. */
  async request(id: string, signal: Signal): Promise<void> {
    await this.send(id, signal).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      throw new Problem(error.kind === 'invalid' ? 400 : 409, error.kind, error.message);
    });
    if (this.requested.has(id)) return;
    this.requested.add(id);
    await redeliver(this.db, { runId: id });
  }
}
