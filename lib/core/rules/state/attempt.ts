import { z } from 'zod';
import { messageSchema } from '../../messages/schema.ts';
import { agentNameSchema } from '../settings.ts';
import { projectFactsSchema } from './project.ts';
import { SEVERITIES } from './statuses.ts';
import { moment, strings, usageSchema } from './values.ts';

export const findingSchema = z.object({
  /** Of a critical or major one, within its task. In a review as it is read, the id of the finding that it repeats. */
  id: z.string().optional(),
  severity: z.enum(SEVERITIES),
  security: z.boolean(),
  file: z.string().nullable(),
  line: z.number().nullable(),
  issue: z.string(),
  fix: z.string(),
  /**
   * Of a critical or major one: made once, made again, `upheld` or `dismissed` by the architect, `overruled` by a
   * person, or `mended`, which only the passing of its test shows.
   */
  standing: z.enum(['new', 'repeated', 'upheld', 'dismissed', 'overruled', 'mended']).optional(),
  /** The reviewer's test that is to show it. */
  test: z.string().optional(),
  testFile: z.string().optional(),
  /** Set once Zeus has seen that test fail: as a `regression` if it passes without the work, and else as `unfinished`. */
  reproduced: z.enum(['regression', 'unfinished']).optional(),
  /** Its words when it was first made, if it has been made again. */
  firstIssue: z.string().optional(),
});
export type Finding = z.infer<typeof findingSchema>;

/** An agent's conversation. It holds paths, so it can be resumed only in the worktree where it began. */
export const sessionSchema = z.object({ agent: agentNameSchema, id: z.string(), cwd: z.string(), usage: usageSchema });
export type Session = z.infer<typeof sessionSchema>;

/** A change in the worktree that is not part of the work. `redacted`: the file is, without a secret. */
export const leftOutSchema = z.object({
  path: z.string(),
  why: z.enum(['secret', 'redacted', 'large', 'submodule', 'reserved', 'ignored']),
});
export type LeftOut = z.infer<typeof leftOutSchema>;

export const OUTCOMES = ['landed', 'failed', 'stopped'] as const;

/** What is kept of an attempt for good. */
export const attemptRecordSchema = z.object({
  /** From 1. It is 0 until the task's first attempt begins. */
  number: z.number(),
  /** Its author's agent, and the id of that conversation. */
  agent: agentNameSchema.nullable(),
  conversation: z.string().nullable(),
  /** The model that its author's agent says it used. */
  model: z.string().optional(),
  startedAt: moment.nullable(),
  endedAt: moment.nullable(),
  /** Of all its turns, the judges' included. */
  usage: usageSchema.nullable(),
  /** The checks that Zeus has run on its work. */
  checked: z.array(z.object({ command: z.string(), ok: z.boolean() })).optional(),
  leftOut: z.array(leftOutSchema).optional(),
  /** Null when there has been no review. */
  findings: z.array(findingSchema).nullable(),
  outcome: z.enum(OUTCOMES).nullable(),
  /** Why it did not land, or the commit as which it did. */
  cause: messageSchema.nullable(),
  commit: z.string().nullable(),
  /** The artifact with its diff, once the next attempt has begun. */
  diffArtifact: z.string().optional(),
});
export type AttemptRecord = z.infer<typeof attemptRecordSchema>;

/** The attempt under way. The next one goes on from its work, unless that is set aside. */
export const attemptSchema = attemptRecordSchema.extend({
  session: sessionSchema.nullable(),
  /** Whether a ref holds work that has not landed. */
  hasWork: z.boolean(),
  /** Names the ref to which that work is moved before the next turn, which then starts afresh. */
  setAside: z.string().nullable(),
  diff: z.string(),
  /** Whether a turn has changed it since its last failure. */
  isChanged: z.boolean().optional(),
  /** The end of what the agent said in its last turn. */
  said: z.string(),
  /** What the agent says keeps it from going on. */
  blocker: z.string().nullable(),
  /** The commit message that its agent wrote, after a hook had refused Zeus's. */
  message: z.string().optional(),
  /** Files that have passed every check in a worktree that no agent touches. */
  passed: z.object({ tree: z.string(), facts: projectFactsSchema }).optional(),
});
export type Attempt = z.infer<typeof attemptSchema>;

/** Why an attempt's work did not land. The next attempt is told. */
export const failureSchema = z.object({
  kind: z.enum([
    'crash',
    'timeout',
    'no_change',
    'invalid',
    'build',
    'test',
    'test_change',
    'finding',
    'unproved',
    'pages',
    'revision',
    'conflict',
  ]),
  summary: messageSchema,
  detail: messageSchema,
  /** What tells this failure from others, where `detail` has more than that. */
  gist: z.string().optional(),
  /** The commands that failed. */
  checks: strings.optional(),
  /** The tests of a slow check that also fail when they run alone. They are tried first on the next attempt. */
  failsAlone: strings.optional(),
  /** Whether the work had changed since the failure before. */
  isOfNewWork: z.boolean().optional(),
});
export type Failure = z.infer<typeof failureSchema>;
