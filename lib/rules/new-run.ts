import type { PhaseState, Run } from './run.ts';
import { NO_USAGE } from './usage.ts';

type Given = Pick<Run, 'id' | 'description' | 'dir' | 'branch' | 'settings' | 'parse' | 'startedAt'> &
  Partial<
    Pick<
      Run,
      | 'kind'
      | 'subfolder'
      | 'config'
      | 'tools'
      | 'startedOn'
      | 'milestone'
      | 'design'
      | 'caveats'
      | 'corrections'
      | 'followUp'
      | 'judges'
      | 'adopted'
      | 'errors'
      | 'usage'
    >
  >;

export function newRun(given: Given): Run {
  const pending = (): PhaseState => ({ status: 'pending', step: null, completedAt: null });
  return {
    kind: 'build',
    status: 'queued',
    result: null,
    phase: 'parsing',
    finishedAt: null,
    progressAt: given.startedAt,
    wakeAt: null,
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
    workedMs: 0,
    clockAt: given.startedAt,
    granted: { times: 0, usd: 0, tokens: 0, minutes: 0 },
    pauses: {},
    available: [],
    judges: [],
    stopped: null,
    replans: 0,
    healing: { brief: '', signatures: [] },
    adopted: null,
    landedBefore: {},
    plan: null,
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
