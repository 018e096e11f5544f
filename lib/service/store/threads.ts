import { z } from 'zod';
import { SERVICES } from '../../shared/api/chat.ts';
import type { Database } from './database.ts';
import { toJson } from './json.ts';

const threadSchema = z.object({
  run: z.string(),
  service: z.enum(SERVICES),
  channel: z.string(),
  /** Its first message, and Zeus's latest. A reply to any of them is in the thread. */
  root: z.string(),
  messages: z.array(z.string()),
  /** The last of the run's events that it has been told of. */
  seq: z.number(),
  /** A question or the run's end may be still to post, although no event is new. */
  isOwed: z.boolean().optional(),
  /** The questions that still have their buttons. */
  asked: z.array(z.object({ decision: z.string(), message: z.string() })),
});
export type Thread = z.infer<typeof threadSchema>;

/** Each with the number of its run's last event. */
export async function openThreads({ prisma }: Database): Promise<{ thread: Thread; lastSeq: number }[]> {
  const rows = await prisma.thread.findMany({ select: { state: true, run: { select: { lastSeq: true } } } });
  return rows.map(({ state, run }) => ({ thread: threadSchema.parse(state), lastSeq: run.lastSeq }));
}

/** A run keeps the thread that it has. */
export const insertThread = ({ prisma }: Database, thread: Thread) =>
  prisma.thread.createMany({ data: { runId: thread.run, state: toJson(thread) }, skipDuplicates: true });

export const saveThread = ({ prisma }: Database, thread: Thread) =>
  prisma.thread.updateMany({ where: { runId: thread.run }, data: { state: toJson(thread) } });

export const removeThread = ({ prisma }: Database, runId: string) => prisma.thread.deleteMany({ where: { runId } });
