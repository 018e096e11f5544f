// What Zeus remembers of a pull request. It is written before anything is done about it, so a kill repeats nothing.

import { z } from 'zod';
import { messageSchema } from '../../core/messages/schema.ts';
import { moment, strings } from '../../core/rules/state/values.ts';
import { errandSchema } from '../../shared/api/errand.ts';
import { PULL_STATUSES, WAITS } from '../../shared/api/pulls.ts';
import type { Database } from './database.ts';
import { toJson } from './json.ts';

const threadSchema = z.object({
  id: z.string(),
  path: z.string().optional(),
  line: z.number().optional(),
  isOld: z.boolean().optional(),
});

/** A run that Zeus starts for the pull request. `threads` has, by task, where to reply. */
const roundSchema = z.object({
  key: z.string(),
  description: z.string(),
  errand: errandSchema,
  threads: z.record(z.string(), threadSchema.nullable()),
});
export type Round = z.infer<typeof roundSchema>;

/** A comment to post. One that names a commit waits until the pull request has that. */
const replySchema = z.object({
  key: z.string(),
  text: z.string(),
  thread: threadSchema.nullish(),
  commit: z.string().nullish(),
});
export type Reply = z.infer<typeof replySchema>;

const pullSchema = z.object({
  line: z.string(),
  number: z.number(),
  url: z.string(),
  title: z.string(),
  /** On the remote. */
  branch: z.string(),
  base: z.string(),
  status: z.enum(PULL_STATUSES),
  wait: z.object({ on: z.enum(WAITS), detail: messageSchema }),
  /** Its last commit, and since when. */
  head: z.string(),
  headAt: moment,
  /** The events that have been acted on. */
  seen: strings,
  round: roundSchema.nullable(),
  rounds: z.number(),
  owed: z.array(replySchema),
  /** The jobs of this head that have been run again. */
  rerun: z.object({ ids: strings, names: strings, at: moment }).nullable(),
  /** What its rounds have used since it was opened or last resumed. */
  used: z.object({ rounds: z.number(), usd: z.number(), tokens: z.number(), minutes: z.number() }),
  held: z.enum(['stopped', 'spent']).nullable(),
});
export type StoredPull = z.infer<typeof pullSchema>;

export const NOTHING_USED: StoredPull['used'] = { rounds: 0, usd: 0, tokens: 0, minutes: 0 };

export async function findPull({ prisma }: Database, line: string): Promise<StoredPull | null> {
  const row = await prisma.pull.findUnique({ where: { line } });
  return row && pullSchema.parse(row.state);
}

export async function savePull({ prisma }: Database, pull: StoredPull): Promise<void> {
  const { line, status } = pull;
  const data = { status, state: toJson(pullSchema.parse(pull)) };
  await prisma.pull.upsert({ where: { line }, create: { line, ...data }, update: data, select: { line: true } });
}

/** A pull request is forgotten with the last of its runs. */
export const forgetLonePulls = ({ prisma }: Database) =>
  prisma.$executeRaw`DELETE FROM zeus_pulls p WHERE NOT EXISTS (SELECT 1 FROM zeus_runs r WHERE r.line = p.line)`;

/** Each with its runs, the first first, and where the last of them is. */
export async function listPulls({ prisma }: Database, where: { status: 'open' } | { line: string }) {
  const pulls = (await prisma.pull.findMany({ where })).map(({ state }) => pullSchema.parse(state));
  if (pulls.length === 0) return [];
  const all = await prisma.run.findMany({
    where: { line: { in: pulls.map(({ line }) => line) } },
    orderBy: { position: 'asc' },
    select: { id: true, line: true, dir: true, site: true, status: true },
  });
  return pulls
    .flatMap((pull) => {
      const runs = all.filter(({ line }) => line === pull.line);
      const last = runs.at(-1);
      return last ? [{ pull, runs, dir: last.dir, site: last.site }] : [];
    })
    .sort((a, b) => a.dir.localeCompare(b.dir) || b.pull.number - a.pull.number);
}
export type ListedPull = Awaited<ReturnType<typeof listPulls>>[number];
