// The open runs that this process has lately written. Reading and parsing a run costs more with every task that it has,
// so one whose row still has the same version is not read again.

import type { Run } from '../../core/rules/state/run.ts';

const MOST_KNOWN = 200;

/** What changes in a run's row whenever its state does. */
export interface Revision {
  version: number;
  site: string | null;
}

const texts = new WeakMap<object, string>();

/** For a record that is not changed any more. Copying and comparing through this takes a fraction of the time. */
export function textOf(record: object): string {
  const text = texts.get(record) ?? JSON.stringify(record);
  texts.set(record, text);
  return text;
}

export const copyOf = ({ tasks, ...rest }: Run): Run => ({
  ...structuredClone(rest),
  tasks: tasks.map((task) => JSON.parse(textOf(task))),
});

export class KnownRuns {
  readonly #runs = new Map<string, { version: number; run: Run }>();

  has = (id: string) => this.#runs.has(id);

  /** The run that this returns is shared, and must not be changed. */
  at(id: string, { version, site }: Revision): Run | undefined {
    const known = this.#runs.get(id);
    return known?.version === version && (known.run.site ?? null) === site ? known.run : undefined;
  }

  /** `run` is as a read of that version would give it. */
  keep(run: Run, version: number): void {
    this.#runs.delete(run.id);
    if (!run.closed) this.#runs.set(run.id, { version, run });
    for (const id of [...this.#runs.keys()].slice(0, -MOST_KNOWN)) this.#runs.delete(id);
  }

  /** After a lost connection, the database may be a copy whose versions stand for other states. */
  forget(): void {
    this.#runs.clear();
  }
}
