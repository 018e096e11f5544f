import type { StoredEvent } from '../../core/rules/events.ts';
import type { Database } from '../store/database.ts';
import { eventsAfter } from '../store/events.ts';

export type ReadPage = (run: string, after: number) => Promise<StoredEvent[]>;

/** A run's viewers ask for the same page at the same moment, and share one query, unless the run changed after it began. */
export function sharedPages(db: Database): ReadPage {
  const reading = new Map<string, Map<number, Promise<StoredEvent[]>>>();
  db.changes.prependListener('run', (run) => (run === null ? reading.clear() : reading.delete(run)));
  return (run, after) => {
    const pages = reading.get(run) ?? new Map<number, Promise<StoredEvent[]>>();
    const forget = () => {
      pages.delete(after);
      if (pages.size === 0 && reading.get(run) === pages) reading.delete(run);
    };
    const page = pages.get(after) ?? eventsAfter(db, run, after).finally(forget);
    reading.set(run, pages.set(after, page));
    return page;
  };
}
