import { parseDescription } from '../../lib/descriptions/parse.ts';

export const PARSES = ['a blog', 'a CLI tool'].map(parseDescription);
export const MAX_SECTIONS = 4;
export const MAX_PHASES = 3;

const RATES = { pixelRate: 99, contentRate: 50, domRate: null };
const PROJECT = {
  install: null,
  build: null,
  start: 'npm start',
  checks: [{ name: 'test', command: 'npm test', ok: true }],
};

/** Makes up what each job reports. `trouble` is how likely anything is to go wrong. */
export function simulatedWorld({ chance, below, pick }, trouble) {
  let commits = 0;
  const failure = (...kinds) =>
    chance(trouble) ? { kind: pick(kinds), summary: pick(['This.', 'That.']), detail: '' } : null;

  function plan() {
    const keys = ['a', 'b', 'c', 'd'].slice(0, 1 + below(MAX_SECTIONS));
    const order = chance(0.2) ? keys.toReversed() : keys;
    const sections = order.map((key, index) => ({
      key,
      title: key,
      dependsOn: order.slice(0, index).filter(() => chance(0.4)),
      steps: Array.from({ length: below(4) }, (_, step) => ({ text: `step ${step}`, done: false })),
      digest: pick(['same', 'same', 'changed']),
    }));
    return { plan: { sections, scenarios: [{ id: 'QA-01', title: '' }] }, text: '' };
  }

  function judgement({ purpose, role }) {
    if (chance(trouble / 3)) return null;
    if (purpose !== 'review' || role === 'planner') {
      return {
        verdict: chance(trouble) ? pick(['NEEDS_REVISION', 'REJECTED']) : 'APPROVED',
        notes: pick(['x', 'y']),
        fault: pick(['test', 'code']),
      };
    }
    const finding = {
      severity: pick(['critical', 'major', 'major', 'minor']),
      security: chance(0.1),
      issue: pick(['leak', 'race']),
      fix: '',
    };
    return { findings: chance(trouble) ? [finding] : [] };
  }

  function turn(task) {
    const reasons = ['rate_limit', 'billing', 'timeout', 'context_overflow', 'unknown', 'auth'];
    const outage = chance(trouble / 2)
      ? {
          reason: pick(reasons),
          suggestedBackoffMs: pick([undefined, 1, 2e8]),
          message: pick(['', '', 'model_not_found']),
        }
      : null;
    const steps = task.steps.map(({ text, done }) => ({ text, done: done ? !chance(trouble / 10) : !chance(trouble) }));
    return {
      outage,
      failure: chance(0.5) ? failure('crash', 'timeout', 'no_change', 'invalid') : null,
      complaint: chance(trouble / 2) ? { text: pick(['a', 'b', 'c', 'd']) } : undefined,
      judgement: judgement(task),
      blocker: chance(trouble / 4) ? 'blocked' : null,
      said: '',
      work:
        task.purpose === 'review' || task.purpose.startsWith('judge')
          ? null
          : { hasWork: chance(0.9), steps, diff: '', isChanged: chance(0.75) },
    };
  }

  /** The phase after those that the run has been through. Now and then the user has edited it. */
  function readPhase({ milestone: { rounds, upcoming } }) {
    if (chance(trouble / 5)) return { problem: 'bad' };
    const phase = { id: String(rounds.length + 1) };
    const items = plan().plan.sections.map(({ key, dependsOn, ...section }, index) => ({
      ...section,
      key: phase.id + key,
      dependsOn: dependsOn.map((other) => phase.id + other),
      layer: index + 1,
      edges: [],
      mark: phase.id + key,
    }));
    const digest = chance(trouble / 3) ? `edit ${++commits}` : (upcoming?.digest ?? '');
    const round = {
      phase: { ...phase, title: '' },
      digest,
      items,
      unclear: chance(0.3) ? ['a'] : [],
      leftOut: [],
      note: null,
    };
    return { problem: null, round, warnings: [], missing: pick([[], ['plan.md']]), drafts: [] };
  }

  const results = {
    read_phase: (_task, run) => readPhase(run),
    write_sections: () => null,
    measure: () => ({
      commit: '',
      scale: 1,
      ...(chance(trouble / 3) ? { rates: null, problem: '404' } : { rates: RATES, problem: null }),
    }),
    fetch_baseline: () => ({ problem: chance(trouble) ? '429.' : null }),
    restore: () => null,
    tick: (_task, run) => ({
      conflicts: [],
      next: null,
      following: run.milestone.rounds.length < MAX_PHASES ? { id: '' } : null,
    }),
    prepare: () => ({ landed: {}, hasPlan: false, available: ['claude', 'codex'] }),
    read_plan: plan,
    survey: () => ({ project: PROJECT }),
    turn,
    check: () => ({ failure: failure('build', 'test') }),
    land(_task, _run, { riders }) {
      const failed = failure('conflict', 'conflict', 'test', 'no_change', 'exam');
      if (failed?.kind === 'exam') failed.gist = failed.summary;
      const along = riders.filter(() => !chance(trouble)).map((key) => ({ key, commit: `commit-${++commits}` }));
      return failed
        ? { failure: failed }
        : { failure: null, commit: `commit-${++commits}`, project: PROJECT, riders: along };
    },
    test() {
      if (chance(trouble / 3)) return { outcome: 'no_start', output: 'x.' };
      const scenarios = ['QA-01', 'QA-02'].map((id) => {
        const status = chance(trouble) ? pick(['failed', 'failed', 'failed', 'weak', 'skipped']) : 'passed';
        return {
          id,
          title: '',
          status,
          tests: [],
          error: pick(['x', 'x', 'y']),
          weakness: status === 'weak' ? 'x' : undefined,
        };
      });
      return { outcome: 'ran', scenarios, serverLog: '', commit: 'tested' };
    },
    apply: () => ({ ok: true, message: '' }),
    report: () => null,
    close: () => null,
  };

  return function endOf(job, task, run) {
    if (job.status === 'stopping' && chance(0.7)) return { how: 'interrupted' };
    if (chance(trouble / 8))
      return chance(0.5) ? { how: 'lost' } : { how: 'error', fatal: chance(0.2), message: 'error' };
    return { how: 'done', result: { kind: job.kind, value: results[job.kind](task, run, job) } };
  };
}
