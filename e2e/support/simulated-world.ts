import { mayPushCi } from '../../lib/core/rules/phases/publishing.ts';

export const MAX_SECTIONS = 4;
const PROJECT = {
  install: null,
  build: null,
  start: 'npm start',
  checks: [{ name: 'test', command: 'npm test', ok: true, output: '', gist: '' }],
};

/** Makes up what each job reports. `ownResults` does that for the jobs of one kind of run. `trouble` is how likely anything is to go wrong. */
export function simulatedWorld(random, trouble, ownResults) {
  const { chance, below, pick } = random;
  let commits = 0;
  const failure = (...kinds) =>
    chance(trouble) ? { kind: pick(kinds), summary: pick(['This.', 'That.']), detail: '' } : null;

  function sections() {
    const keys = ['a', 'b', 'c', 'd'].slice(0, 1 + below(MAX_SECTIONS));
    const order = chance(0.2) ? keys.toReversed() : keys;
    return order.map((key, index) => ({
      key,
      ...{ title: key, files: [], specialty: '', tier: 'standard', verify: null },
      dependsOn: order.slice(0, index).filter(() => chance(0.4)),
      steps: Array.from({ length: below(4) }, (_, step) => ({ text: `step ${step}`, done: false })),
      digest: pick(['same', 'same', 'changed']),
    }));
  }

  function judgement({ turn: { purpose }, role }) {
    if (chance(trouble / 3)) return null;
    if (!['review', 'inspect'].includes(purpose) || role === 'planner') {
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
      file: null,
      line: null,
    };
    return { findings: chance(trouble) ? [finding] : [] };
  }

  function turn(task) {
    const reasons = ['rate_limit', 'billing', 'timeout', 'context_overflow', 'unknown', 'auth'];
    const outage = chance(trouble / 2)
      ? {
          reason: pick(reasons),
          suggestedBackoffMs: pick([undefined, 1, 2e8]),
          message: '',
          isAboutModel: pick([false, false, true]),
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
      questions:
        task.spec.mayAsk && chance(0.2)
          ? ['a', 'b'].map((question) => ({ question, options: ['x', 'y'], usual: 1 }))
          : [],
      amendment: chance(trouble / 4) ? pick(['a', 'b', 'c']) : undefined,
      delivered:
        task.spec.type === 'document'
          ? JSON.stringify({ check: pick([[], ['./test'], ['./test', './broken']]) })
          : undefined,
      work: /^(review|inspect|judge)/.test(task.turn.purpose)
        ? null
        : { hasWork: chance(0.9), steps, diff: '', isChanged: chance(0.75) },
    };
  }

  const editsOf = ({ key }) => (chance(0.5) ? [{ task: key, files: ['a.js'], ref: 'r' }] : []);

  const results = {
    revert: () => null,
    save_checks: () => null,
    prepare: () => ({ landed: {}, available: ['claude', 'codex'] }),
    survey: () => ({ project: PROJECT }),
    turn,
    check: () => ({ failure: failure('build', 'test') }),
    cross({ contest: { entries, grid, tieBreak } }) {
      const disputes = (tieBreak ? [tieBreak.task] : entries)
        .filter(() => chance(trouble))
        .map((author) => ({ author, tests: ['t'], failing: [pick(entries)], passing: [], diff: '', output: '' }));
      return { tests: [], disputes: [...(grid?.disputes ?? []), ...disputes], sizes: {} };
    },
    hand_over: (task) => ({ dir: '/task', edits: editsOf(task) }),
    take_back: (task) => ({ edits: editsOf(task) }),
    adopt_winner: () => ({ added: [], diff: '' }),
    land(_task, _run, { batchedTasks }) {
      const failed = failure('conflict', 'conflict', 'test', 'no_change', 'test_change');
      if (failed?.kind === 'test_change') failed.gist = failed.summary;
      const along = batchedTasks.filter(() => !chance(trouble)).map((key) => ({ key, commit: `commit-${++commits}` }));
      return failed
        ? { failure: failed }
        : { failure: null, commit: `commit-${++commits}`, project: PROJECT, batchedTasks: along };
    },
    publish: (_task, run) =>
      pick([
        { pushed: { pullRequest: null } },
        { notPushed: { why: 'overtaken', cause: 'x' } },
        mayPushCi(run) ? { pushed: { pullRequest: null } } : { held: ['ci.yml'], diff: '' },
      ]),
    apply: () => ({ ok: true, message: '' }),
    report: () => null,
    close: () => null,
    ...ownResults({ ...random, trouble, sections, turn }),
  };

  return function endOf(job, task, run) {
    if (job.status === 'stopping' && chance(0.7)) return { how: 'interrupted' };
    if (chance(trouble / 8))
      return chance(0.5) ? { how: 'lost' } : { how: 'error', fatal: chance(0.2), message: 'error' };
    return { how: 'done', result: results[job.kind](task, run, job) };
  };
}

/** Now and then the install or a test fails, a check times out, or nothing is known to check with. */
export const troubledSurvey =
  ({ chance, pick, trouble }) =>
  (_task, { config }) => {
    const check = (command, source?) => ({
      name: command,
      command,
      source,
      output: '',
      gist: '',
      runsTests: true,
      ...(command === './broken' || command === 'install' ? { ok: false, standing: 'blind' } : { ok: true }),
    });
    const [red, slow] = [{ standing: 'old' }, { standing: 'blind', timedOut: true }].map((how) => ({
      ...check('npm test'),
      ok: false,
      ...how,
    }));
    const checks =
      config?.proposed?.check.map((command) => check(command, 'agent')) ??
      (chance(trouble / 2) ? pick([[], [check('install')], [red], [slow]]) : [check('npm test')]);
    return { project: { install: null, build: null, start: null, checks }, hasTests: chance(0.5) };
  };

/** Half of the first surveys leave the checks for later. */
export const surveyBeside = (random) => (task, run) =>
  !run.readiness && random.chance(0.5)
    ? { project: { install: null, build: null, start: null, checks: [], unmeasured: ['npm test'] } }
    : troubledSurvey(random)(task, run);

export function knowsBaseFirst({ readiness, stopped }, { kind, task }) {
  if (['check', 'land', 'tick'].includes(kind) && !task?.startsWith('@draft') && !stopped && !readiness.isSettled)
    throw new Error(`${kind} before the base was known`);
}
