// From a command's options to the request for a run.

import type { z } from 'zod';
import { startingEnv } from '../lib/system/machine/installation.ts';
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
  review?: boolean;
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
  schedule?: string;
  timeZone?: string;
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

export const requestOf = (schema: z.ZodType, own: object, options: RunOptions) =>
  validated(schema, { ...settingsOf(options), ...own });
