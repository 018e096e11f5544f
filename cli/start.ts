// What the commands that start a run share.

import type { z } from 'zod';
import { word } from '../lib/core/messages/index.ts';
import type { RunJson } from '../lib/kinds/types.ts';
import { addSchedule } from './commands/schedules.ts';
import { EXIT } from './exit-codes.ts';
import { follow } from './follow.ts';
import { textOf } from './kinds/texts.ts';
import { cliSays } from './messages/index.ts';
import { type RunOptions, requestOf } from './run-request.ts';
import { runSummary } from './run-text.ts';
import { withSession } from './session.ts';
import { answer, onStopRequest, tell } from './terminal.ts';

export function startAndFollow(schema: z.ZodType, own: object, options: RunOptions): Promise<number> {
  const [{ schedule: cron, timeZone }, request] = [options, requestOf(schema, own, options)];
  return cron === undefined
    ? postAndFollow('/runs', request, options)
    : addSchedule({ cron, timeZone, request }, options);
}

/** `path` is a route that answers with a new run, or with one that it has resumed. */
export function postAndFollow(path: string, request: unknown, options: { json?: boolean }): Promise<number> {
  const stop = onStopRequest();
  return withSession('work', stop, async (session) => {
    if (stop.aborted) return EXIT.interrupted;
    const { status, body: run } = await session.client.call<RunJson>('POST', path, request);
    const isNew = status === 201;
    if (!isNew && run.finishedAt) {
      tell(cliSays.nothingToResume);
      answer(options, run, runSummary(run));
      return EXIT.ok;
    }
    const phase = (run.phase === 'planning' && run.adoptedFrom) || run.phase;
    if (!isNew) tell(cliSays.resuming({ phase: word(phase) }));
    tell(cliSays.started({ run: run.id, agent: run.agent, dir: run.dir }));
    for (const text of (isNew && textOf(run)?.notes?.(run)) || []) tell(cliSays.note({ text }));
    // The link carries the token, which must not end up in a CI log.
    if (process.stderr.isTTY) tell(cliSays.watch({ url: session.client.link(`/runs/${run.id}`) }));
    return follow(session, run, isNew ? 0 : run.seq, stop, options);
  });
}
