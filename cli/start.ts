// What the commands that start a run share.

import type { z } from 'zod';
import type { RunJson } from '../lib/api/run.ts';
import { startingEnv } from '../lib/machine/installation.ts';
import { word } from '../lib/messages/index.ts';
import { EXIT } from './exit-codes.ts';
import { follow } from './follow.ts';
import { textOf } from './kinds/texts.ts';
import { cliSays } from './messages/index.ts';
import { runSummary } from './run-text.ts';
import { withSession } from './session.ts';
import { answer, onStopRequest, tell } from './terminal.ts';
import { validated } from './validated.ts';

export interface RunOptions {
  dir?: string;
  agent?: string;
  concurrency?: number;
  contest?: number | string[];
  contestOnFailure?: boolean;
  layers?: boolean;
  oversight?: string;
  model?: string;
  role?: object;
  fallbackAgent?: string;
  review: boolean;
  budgetUsd?: number;
  budgetTokens?: number;
  budgetMinutes?: number;
  limit?: object;
  language?: string;
  remote?: string;
  apply?: boolean;
  pr?: boolean;
  draftPr?: boolean;
  fresh?: boolean;
  json?: boolean;
}

/** The settings come from this command's environment, also when another process does the work. */
export const environmentSettings = () => ({
  agent: startingEnv.ZEUS_AGENT || undefined,
  agentCommand: startingEnv.ZEUS_AGENT_COMMAND || undefined,
  chromium: startingEnv.ZEUS_CHROMIUM || undefined,
});

const settingsOf = (options: RunOptions) => ({
  ...environmentSettings(),
  ...(options.agent !== undefined && { agent: options.agent }),
  concurrency: options.concurrency,
  contest: options.contest,
  contestOnFailure: options.contestOnFailure,
  layers: options.layers,
  oversight: options.oversight,
  model: options.model,
  roles: options.role,
  fallbackAgent: options.fallbackAgent,
  review: options.review,
  budget: { usd: options.budgetUsd, tokens: options.budgetTokens, minutes: options.budgetMinutes },
  limits: options.limit,
  language: options.language,
  remote: options.remote,
  apply: options.apply,
  pr: options.pr,
  draftPr: options.draftPr,
  fresh: options.fresh,
});

export const startAndFollow = (schema: z.ZodType, own: object, options: RunOptions) =>
  postAndFollow('/runs', validated(schema, { ...settingsOf(options), ...own }), options);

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
