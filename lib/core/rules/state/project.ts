// What a run knows of its project.

import { z } from 'zod';
import { appAccessSchema } from './pages.ts';
import { strings } from './values.ts';

const checkResultSchema = z.object({
  name: z.string(),
  command: z.string(),
  ok: z.boolean(),
  /** For a failure: each place and failed test that could be read from the output, else the end of the output. */
  output: z.string(),
  /** The output without the code around each place. */
  gist: z.string(),
  /** For a failure: tests ran and failed, and nothing else did. */
  isOfTests: z.boolean().optional(),
  /** The check only compiles the code, or its script can't fail. */
  provesLittle: z.boolean().optional(),
  /** The check failed before it got to the project's code. */
  isOfInstall: z.boolean().optional(),
  /** It is no check, but a step that prepares for them. Only one that fails has a result. */
  isSetup: z.boolean().optional(),
  timedOut: z.boolean().optional(),
  isHollow: z.boolean().optional(),
  runsTests: z.boolean().optional(),
  /** The file that it comes from, `stack`, or `agent` for one that was proposed. */
  source: z.string().optional(),
  /** The first of its failed tests and diagnostics. */
  failures: strings.optional(),
  /** For a failure that was there before: `old` where a new one would still be seen, else `blind`. */
  standing: z.enum(['old', 'blind']).optional(),
});
export type CheckResult = z.infer<typeof checkResultSchema>;

/** What Zeus measured on the tip of the run's branch. */
export const projectFactsSchema = z.object({
  install: z.string().nullable(),
  build: z.string().nullable(),
  start: z.string().nullable(),
  needsPostgres: z.boolean().optional(),
  /** The kinds of all its services. */
  services: strings.optional(),
  /** Whether the app started and answered when a task last landed, if Zeus tried that. */
  serves: z.boolean().optional(),
  checks: z.array(checkResultSchema),
  /** The commands of checks that have yet to run on the base. */
  unmeasured: strings.optional(),
});
export type ProjectFacts = z.infer<typeof projectFactsSchema>;

export const PROPOSED = 'agent';

/** What a project's environment has beyond its install. Each outranks what CI or a compose file says. */
const preparation = {
  setup: strings.optional(),
  services: strings.optional(),
  env: z.record(z.string(), z.string()).optional(),
};

export const proposalSchema = z.object({ install: z.string().optional(), check: strings, ...preparation });
export type Proposal = z.infer<typeof proposalSchema>;

/** What `zeus.config.json` said when the run began. It outranks what Zeus detects. */
export const projectConfigSchema = appAccessSchema.extend({
  install: z.string().optional(),
  check: strings.optional(),
  start: z.string().optional(),
  ...preparation,
  /** `postgres` is a throwaway server whose address replaces the project's own. `none` starts no database at all. */
  database: z.enum(['postgres', 'none']).optional(),
  /** Patterns of untracked files to copy into worktrees. */
  copy: strings.optional(),
  commit: z.object({ author: z.string().optional(), trailer: z.boolean().optional() }).optional(),
  /** Not from the file: what an agent has proposed in this run. */
  proposed: proposalSchema.optional(),
});
export type ProjectConfig = z.infer<typeof projectConfigSchema>;

/** How commits were made in the repository when the run began. People are given as `Name <address>`. */
export const commitStyleSchema = z.object({
  author: z.string().optional(),
  committer: z.string().optional(),
  signs: z.boolean(),
  isConventional: z.boolean(),
  isLowerCase: z.boolean(),
  /** Whether a landing names its agent. */
  hasTrailer: z.boolean(),
  hasHooks: z.boolean(),
  hasSubmodules: z.boolean(),
});
export type CommitStyle = z.infer<typeof commitStyleSchema>;
