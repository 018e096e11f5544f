import type { Role } from './roles.ts';
import type { Run } from './state/run.ts';
import { NO_USAGE } from './usage.ts';

type Given<Own> = Pick<
  Run<Own>,
  'id' | 'kind' | 'own' | 'description' | 'name' | 'dir' | 'branch' | 'settings' | 'startedAt'
> &
  Partial<Run<Own>> & { judges?: Role[] };

/** The `start` signal puts the run into the first phase of its kind. */
export function newRun<Own>({ judges = [], ...given }: Given<Own>): Run<Own> {
  return {
    status: 'queued',
    result: null,
    phase: 'planning',
    step: null,
    tools: [],
    finishedAt: null,
    clock: { at: given.startedAt, workedMs: 0, progressAt: given.startedAt, wakeAt: null },
    halt: null,
    closed: false,
    phases: {},
    errors: [],
    caveats: [],
    usage: NO_USAGE,
    agentCalls: 0,
    allowance: { granted: { times: 0, usd: 0, tokens: 0, minutes: 0 } },
    agents: { available: [], judges, pauses: {} },
    stopped: null,

    adopted: null,
    landedBefore: {},
    project: { install: null, build: null, start: null, checks: [] },

    tests: { verdict: 'SKIPPED', passed: 0, total: 0, healerLoops: 0, by: 'browser', scenarios: [], reason: null },
    applied: null,
    tasks: [],
    decisions: [],
    jobs: [],
    jobCount: 0,
    ...given,
  };
}

export interface NewRun {
  run: Run;
  artifacts?: Artifact[];
  /** What is done in its repository once nothing more can refuse it. */
  begin?(): Promise<void>;
}

export interface Artifact {
  name: string;
  mediaType: string;
  bytes: Buffer;
}
