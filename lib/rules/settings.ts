import { z } from 'zod';

export const AGENT_NAMES = ['claude', 'command', 'starter'] as const;
export type AgentName = (typeof AGENT_NAMES)[number];

export const MAX_DESCRIPTION_LENGTH = 100_000;

const MINUTE = 60_000;
/** Node's timers overflow a little above 24 days. */
const duration = (fallback: number) => z.int().min(100).max(2_000_000_000).default(fallback);
const count = (fallback: number) => z.int().min(0).max(100).default(fallback);

export const limitsSchema = z.strictObject({
  attemptMs: duration(60 * MINUTE),
  checkMs: duration(10 * MINUTE),
  stallMs: duration(30 * MINUTE),
  appStartMs: duration(MINUTE),
  testRunMs: duration(10 * MINUTE),
  testMs: duration(30_000),
  retries: count(1),
  healerLoops: count(5),
  toleratedFailures: count(1),
  conditionalPercent: count(80),
});
export type Limits = z.infer<typeof limitsSchema>;

/** What a run starts with and keeps. */
export const settingsSchema = z.object({
  agent: z.enum(AGENT_NAMES),
  agentCommand: z.string().min(1).max(10_000).optional(),
  chromium: z.string().min(1).max(4096).optional(),
  concurrency: z.int().min(1).max(32).default(4),
  oversight: z.enum(['auto', 'ask']).default('auto'),
  limits: limitsSchema.prefault({}),
});
export type Settings = z.infer<typeof settingsSchema>;
