import type { Role } from './roles.ts';
import type { PhaseState, Run } from './state/run.ts';
import { NO_USAGE } from './usage.ts';

type Given = Pick<Run, 'id' | 'kind' | 'own' | 'description' | 'dir' | 'branch' | 'settings' | 'parse' | 'startedAt'> &
  Partial<Run> & { judges?: Role[] };

export function newRun({ judges = [], ...given }: Given): Run {
  const pending = (): PhaseState => ({ status: 'pending', step: null, completedAt: null });
  return {
    status: 'queued',
    result: null,
    phase: 'parsing',
    finishedAt: null,
    clock: { at: given.startedAt, workedMs: 0, progressAt: given.startedAt, wakeAt: null },
    halt: null,
    closed: false,
    phases: {
      parsing: pending(),
      planning: pending(),
      implementation: pending(),
      testing: pending(),
      report: pending(),
    },
    errors: [],
    caveats: [],
    usage: NO_USAGE,
    agentCalls: 0,
    allowance: { granted: { times: 0, usd: 0, tokens: 0, minutes: 0 } },
    agents: { available: [], judges, pauses: {} },
    stopped: null,
    replans: 0,
    adopted: null,
    landedBefore: {},
    project: { install: null, build: null, start: null, checks: [] },
    brokenBefore: [],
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
