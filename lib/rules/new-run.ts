import { NO_USAGE, type PhaseState, type Run } from './run.ts';

type Given = Pick<Run, 'id' | 'description' | 'dir' | 'branch' | 'settings' | 'parse' | 'startedAt'> &
  Partial<Pick<Run, 'caveats' | 'adopted' | 'errors' | 'usage'>>;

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
