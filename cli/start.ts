// What the commands that start a run share.

import { say, word } from '../lib/core/messages/index.ts';
import type { RunJson } from '../lib/kinds/types.ts';
import { addSchedule } from './commands/schedules.ts';
import { EXIT, exitCodeOf } from './exit-codes.ts';
import { follow } from './follow.ts';
import type { Start } from './kinds/kind.ts';
import { textOf } from './kinds/texts.ts';
import { cliSays } from './messages/index.ts';
import { requestOf } from './run-request.ts';
import { runSummary } from './run-text.ts';
import type { Session } from './session.ts';
import { withSession } from './session.ts';
import { answer, tell } from './terminal.ts';

export const startAndFollow: Start = async (schema, own, options, onEnd) => {
  const [{ schedule: cron, timeZone }, request] = [options, requestOf(schema, own, options)];
  if (cron !== undefined) return addSchedule({ cron, timeZone, request }, options);
  const run = await postAndFollow('/runs', request, options);
  if (run?.status === 'finished') await onEnd?.(run);
};

function introduce({ client }: Session, run: RunJson, isNew: boolean): void {
  const { brief, notes } = textOf(run) ?? {};
  const phase = (run.phase === 'planning' && run.adoptedFrom) || run.phase;
  if (!isNew) tell(cliSays.resuming({ phase: word(phase) }));
  if (!brief) tell(cliSays.started({ run: run.id, agent: run.agent, dir: run.dir }));
  if (run.waitsFor) tell(say.pull.waitsItsTurn({ run: run.waitsFor }));
  for (const text of (isNew && notes?.(run)) || []) tell(cliSays.note({ text }));
  // The link carries the token, which must not end up in a CI log.
  if (process.stderr.isTTY && !brief) tell(cliSays.watch({ url: client.link(`/runs/${run.id}`) }));
}

export function postAndFollow(path: string, request: unknown, options: { json?: boolean }) {
  return withSession('work', async (session) => {
    if (session.stop.aborted) {
      process.exitCode = EXIT.interrupted;
      return;
    }
    const { run, isNew } = await session.client.start(path, request);
    if (isNew || !run.finishedAt) {
      introduce(session, run, isNew);
      return follow(session, run, isNew ? 0 : run.seq, options);
    }
    const { repeated } = textOf(run) ?? {};
    tell(repeated ?? cliSays.nothingToResume);
    answer(options, run, runSummary(run));
    if (repeated) process.exitCode = exitCodeOf(run);
    return run;
  });
}
