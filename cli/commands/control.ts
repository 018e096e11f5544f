import { resolve } from 'node:path';
import { Problem } from '../../lib/core/messages/problem.ts';
import type { RunJson } from '../../lib/kinds/types.ts';
import { optionOf } from '../ask.ts';
import type { Client } from '../client.ts';
import { follow } from '../follow.ts';
import { cliSays } from '../messages/index.ts';
import { runSummary } from '../run-text.ts';
import { type Session, withSession } from '../session.ts';
import { answer } from '../terminal.ts';

type Options = { json?: boolean; note?: string };

/** Acting on the wrong run can't always be undone, so an id may be left out only where there is no doubt. */
export async function onlyOpenRun(client: Client): Promise<string> {
  const [only, ...others] = (await client.runs()).runs.filter(({ finishedAt }) => !finishedAt);
  if (only && others.length === 0) return only.id;
  throw new Problem(400, 'invalid', only ? cliSays.severalRunsOpen : cliSays.noRunOpen);
}

/** Without a server this process has to do the work, so it stays in the foreground as `zeus run` does. */
async function goOn(session: Session, run: RunJson, options: Options): Promise<void> {
  if (session.owner) answer(options, run, runSummary(run));
  else await follow(session, run, run.seq, options);
}

export function control(action: 'pause' | 'resume' | 'cancel', given: string | undefined, options: Options) {
  const needsWorkers = action === 'resume' || action === 'cancel';
  return withSession(needsWorkers ? 'work' : 'read', async (session) => {
    const { client } = session;
    const id = given ?? (await onlyOpenRun(client));
    const acted = await client.act(id, action);
    if (action === 'resume') return goOn(session, acted, options);
    const stopping = action === 'cancel' || (action === 'pause' && session.owner);
    const run = stopping
      ? await session.waitWhile(acted, ({ settled, status }) => !settled && status !== 'running')
      : acted;
    answer(options, run, runSummary(run));
  });
}

/** `target` is a decision, or a run that has one open. */
export function answerDecision(target: string, typed: string, options: Options): Promise<void> {
  return withSession('work', async (session) => {
    const { decisions } = await session.client.run(target.replace(/-d\d+$/, ''));
    const [decision, ...others] = decisions.filter(({ id, status }) =>
      target.includes('-') ? id === target : status === 'open',
    );
    if (!decision || others.length > 0) {
      throw new Problem(400, 'invalid', cliSays.ambiguousDecision({ target }));
    }
    const run = await session.client.answer(decision.id, optionOf(decision, typed) ?? typed, options.note);
    return goOn(session, run, options);
  });
}

/** Posts one of a run's actions, and goes on with the run. */
export const actOn = (id: string, action: string, options: Options, body?: unknown) =>
  withSession('work', async (session) => goOn(session, await session.client.act(id, action, body), options));

export const controlTask = (action: 'retry' | 'skip', id: string, task: string, options: Options) =>
  actOn(id, `tasks/${encodeURIComponent(task)}/${action}`, options);

export const move = (id: string, folder: string, options: Options) =>
  actOn(id, 'move', options, { dir: resolve(folder) });
