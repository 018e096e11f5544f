import { say } from '../../core/messages/index.ts';
import { Problem } from '../../core/messages/problem.ts';
import type { Decision } from '../../core/rules/state/decision.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { KIND_NAMES } from '../../kinds/index.ts';
import type { Database, Transaction } from './database.ts';
import type { Prisma } from './generated/client.ts';
import { copyOf, type Revision } from './known-runs.ts';
import { isCurrent, readRun } from './state.ts';
import type { Stored } from './upgrades/stored.ts';

export interface StoredRun {
  run: Run;
  /** The number of the run's last event at the moment of reading. */
  seq: number;
  version: number;
  position: number;
  requestHash: string | null;
  /** Its rows are still those of an earlier version. */
  isUpgraded: boolean;
}

const states = (rows: { state: unknown }[]) => rows.map(({ state }) => state);

const ordered = { orderBy: { position: 'asc' }, select: { state: true } } as const;

export async function selectRuns(tx: Transaction, where: Prisma.RunWhereInput, take: number): Promise<StoredRun[]> {
  const rows = await tx.run.findMany({
    where,
    take,
    orderBy: { position: 'desc' },
    include: { tasks: ordered, decisions: ordered, jobs: ordered },
  });
  return rows.map(({ state, site, tasks, decisions, jobs, lastSeq, version, position, requestHash }) => ({
    run: {
      ...readRun({ ...(state as Stored), tasks: states(tasks), decisions: states(decisions), jobs: states(jobs) }),
      ...(site && { site }),
    },
    seq: lastSeq,
    version,
    position,
    requestHash,
    isUpgraded: !isCurrent(state as Stored),
  }));
}

/** Newest first, each as it was at one moment. */
export const findRuns = (db: Database, where: Prisma.RunWhereInput, take = 1) => selectRuns(db.prisma, where, take);

export function matching(
  {
    q = '',
    dir,
    kind,
    status,
  }: {
    q?: string;
    dir?: string;
    kind?: string;
    status?: string;
  },
  home: string,
): Prisma.RunWhereInput {
  const mode = 'insensitive';
  // Prisma passes these on to LIKE as they are.
  const literal = (text: string) => text.replace(/[\\%_]/g, '\\$&');
  const own = `${literal(home)}/`;
  const words = literal(q.normalize('NFC')).split(/\s+/).filter(Boolean);
  const has = (word: string): Prisma.RunWhereInput => ({
    OR: [
      { id: word },
      { dir: { contains: word, mode }, NOT: { dir: { startsWith: own } } },
      // Of a folder that Zeus chose, only the name is the project's.
      { dir: { startsWith: `${own}%/%${word}`, mode } },
      { state: { path: ['description'], string_contains: word, mode } },
    ],
  });
  return {
    AND: [
      ...words.map(has),
      ...(dir ? [{ OR: [{ dir }, { dir: { startsWith: `${literal(dir)}/` } }] }] : []),
      { kind: kind ?? { in: KIND_NAMES } },
      ...(status ? [{ OR: [{ status }, { result: status }] }] : []),
    ],
  };
}

export const noSuchRun = (id: string) => new Problem(404, 'no_such_run', say.server.noRun({ id }));

async function knownRun({ prisma, known }: Database, id: string): Promise<StoredRun | undefined> {
  const [row] = await prisma.$queryRaw<(Revision & Pick<StoredRun, 'seq' | 'position' | 'requestHash'>)[]>`
    SELECT version, site, last_seq AS seq, position, request_hash AS "requestHash" FROM zeus_runs WHERE id = ${id}`;
  const run = row && known.at(id, row);
  return run && { ...row, run: copyOf(run), isUpgraded: false };
}

export async function getRun(db: Database, id: string): Promise<StoredRun> {
  const known = db.known.has(id) && (await knownRun(db, id));
  if (known) return known;
  const [found] = await findRuns(db, { id });
  if (!found) throw noSuchRun(id);
  return found;
}

export async function versionOf(db: Database, id: string): Promise<number> {
  const row = await db.prisma.run.findUnique({ where: { id }, select: { version: true } });
  if (!row) throw noSuchRun(id);
  return row.version;
}

export async function runOfDecision(db: Database, id: string): Promise<string> {
  const row = await db.prisma.decision.findUnique({ where: { id }, select: { runId: true } });
  if (!row) throw new Problem(404, 'no_such_decision', say.server.noDecision({ id }));
  return row.runId;
}

export async function runsToWake(db: Database, now: number): Promise<string[]> {
  const rows = await db.prisma.run.findMany({ where: { wakeAt: { lte: new Date(now) } }, select: { id: true } });
  return rows.map(({ id }) => id);
}

const MAX_OPEN_DECISIONS = 200;

/** Across runs, the oldest run's first. Each comes with its run, without that run's tasks and jobs. */
export async function findOpenDecisions(db: Database): Promise<{ decision: Decision; run: Run }[]> {
  const rows = await db.prisma.decision.findMany({
    where: { status: 'open', run: { kind: { in: KIND_NAMES } } },
    orderBy: [{ run: { position: 'asc' } }, { position: 'asc' }],
    take: MAX_OPEN_DECISIONS,
    select: { state: true, run: { select: { state: true } } },
  });
  const all = rows.flatMap((row) => {
    const run = readRun({ ...(row.run.state as Stored), tasks: [], decisions: [row.state], jobs: [] });
    return run.decisions.map((decision) => ({ decision, run }));
  });
  const relayed = new Set(all.map(({ decision }) => decision.relays));
  // A run that shares its parent's budget has its question about that asked there.
  return all.filter(({ decision, run }) => !relayed.has(decision.id) && !(run.parent && decision.kind === 'budget'));
}

/** A run's place and progress, without its state. */
export const summaryOf = ({ prisma }: Database, id: string) =>
  prisma.run.findUnique({ where: { id }, select: { site: true, version: true, closedAt: true } });

/** How the descriptions of these runs begin. */
export async function titlesOf({ prisma }: Database, ids: string[]): Promise<Map<string, string>> {
  const rows = await prisma.$queryRaw<{ id: string; title: string }[]>`
    SELECT id, left(state ->> 'description', 200) AS title FROM zeus_runs WHERE id = ANY(${ids})`;
  return new Map(rows.map(({ id, title }) => [id, title]));
}

/** The first run first. */
export const runsOfLine = async (db: Database, line: string) =>
  (await findRuns(db, { line }, 1000)).map(({ run }) => run).reverse();

/** The folders of this site's latest runs. */
export async function recentFolders({ prisma }: Database, site: string, most: number): Promise<string[]> {
  const orderBy = { _max: { position: 'desc' } } as const;
  return (await prisma.run.groupBy({ by: 'dir', where: { site }, orderBy, take: most })).map(({ dir }) => dir);
}
