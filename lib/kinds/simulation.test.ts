import { expect, test } from 'vitest';
import { dice } from '../../e2e/support/dice.js';
import { MAX_PHASES, MAX_SECTIONS, PARSES, simulatedWorld } from '../../e2e/support/simulated-world.ts';
import { sayIn } from '../messages/language.ts';
import { advanceInPlace } from '../rules/advance.ts';
import { spentBudgets } from '../rules/budget.ts';
import { ACTIONS } from '../rules/continuation/constants.ts';
import { isCapped } from '../rules/daily-cap.ts';
import { DECISION_KINDS, openDecisions } from '../rules/decisions.ts';
import { ignoreRefusal } from '../rules/draft.ts';
import { openFindings } from '../rules/findings.ts';
import { isLeased } from '../rules/jobs.ts';
import { newRun } from '../rules/new-run.ts';
import { shortfallsOf, standingWork } from '../rules/result.ts';
import { plannedTasks } from '../rules/run.ts';
import { isHalted } from '../rules/schedule.ts';
import { settingsSchema } from '../rules/settings.ts';
import { BASELINE_KINDS, countOf, STEPS } from './design/state.ts';
import { workflows } from './index.ts';
import { ticksOf } from './milestone/rules/ticks.ts';
import { NO_CHOICES } from './milestone/state.ts';

const MAX_SIGNALS = 20_000;
const MOST_ATTEMPTS = 6;
const DAY_MS = 86_400_000;

function randomRun({ chance, below, pick }) {
  const settings = settingsSchema.parse({
    agent: 'claude',
    fallbackAgent: pick([undefined, 'codex']),
    oversight: pick(['auto', 'ask']),
    concurrency: 1 + below(3),
    layers: chance(0.2),
    apply: chance(0.5),
    budget: pick([{}, {}, { tokens: 1500 }, { usd: 2 }, { minutes: 20 }]),
    limits: {
      retries: pick([1, 1, 4]),
      selfDrives: pick([2, 20]),
      turnsPerTask: pick([8, 60]),
      escalations: pick([0, 1, 1]),
    },
  });
  const judges = chance(0.9) ? ['architect', 'reviewer'] : [];
  const milestone = chance(0.25) && {
    ...{ all: chance(0.5), yes: chance(0.5), intent: pick([null, null, 'x']), missing: ['plan.md'] },
    ...{ confirmed: null, choices: NO_CHOICES, drafted: [], rounds: [], warnings: [] },
    upcoming: { phase: { id: '1', title: '' }, digest: 'first', items: [] },
  };
  const design = chance(0.15) && {
    ...{ baseline: { kind: pick(BASELINE_KINDS), version: 0 }, view: {}, maxIterations: 2, rules: [], uncommitted: [] },
    ...{ chosen: [], iterations: [], current: 0, returningTo: null, isAccepted: false },
  };
  const kind = milestone ? { kind: 'milestone', milestone } : design ? { kind: 'design', design } : {};
  return newRun({ id: 'r', description: 'x', startedAt: 0, parse: pick(PARSES), settings, judges, ...kind });
}

/**
 * The most agent calls that a run may make, as docs/unattended-runs.md states it. A person's word can add one task's
 * worth, or reopen the plan's tasks.
 */
function callBound({ kind, settings: { limits } }, interventions) {
  const tasks = {
    build: (1 + limits.replans) * (1 + 2 * MAX_SECTIONS) + 2 + limits.retries + 2 * limits.healerLoops,
    milestone: MAX_PHASES * (2 * MAX_SECTIONS + 1) + 1,
    design: 0,
  };
  return limits.turnsPerTask * (tasks[kind] + interventions * 2 * MAX_SECTIONS);
}

/** Drives one run until it has ended, or waits for a person who does not come. */
function simulate(seed, seen, messages) {
  const random = dice(seed);
  const { chance, below, pick } = random;
  const endOf = simulatedWorld(random, pick([0.05, 0.2, 0.4, 0.8]));
  const run = randomRun(random);
  const landings = new Set();
  const cap = seed % 10 === 0 && { usd: 1 };
  const check = (holds, what) => {
    if (!holds) throw new Error(`Run ${seed}: ${what}`);
  };
  let [now, calls, interventions, answersLeft] = [0, 0, 0, below(12)];

  function send(signal) {
    const jobsBefore = run.jobCount;
    const day = Math.floor(now / DAY_MS);
    // The store does this. Here the run is the only one.
    if (cap && run.today?.day !== String(day))
      run.today = { day: String(day), endsAt: (day + 1) * DAY_MS, cap, spent: { usd: 0, tokens: 0 } };
    for (const event of advanceInPlace(run, signal, now, workflows[run.kind])) {
      if (event.type === 'action') seen.add(event.action);
      if (event.type === 'complaint') seen.add('complaint');
      if (event.type === 'action' || event.type === 'error') messages.add(event.reason ?? event.message);
      if (event.type === 'task' && event.status === 'completed') {
        const { unread } = run.tasks.find(({ key }) => key === event.task);
        check(!unread, `${event.task} landed with an unread note`);
      }
      if (event.type === 'turn')
        check(spentBudgets(run).length === 0 && !isCapped(run), 'a turn began on a spent budget');
      if (event.type === 'task' && event.status === 'completed')
        check(landings.has(event.task), `${event.task} completed without landing`);
    }
    check(
      !isHalted(run) || run.jobCount === jobsBefore || run.jobs.every(({ status }) => status === 'stopping'),
      'work began while halted',
    );
    check(signal.type !== 'tick' || run.wakeAt === null || run.wakeAt > now, 'a tick left it due again');
    const busy = run.jobs.flatMap(({ task, riders = [] }) => (task ? [task, ...riders] : []));
    check(new Set(busy).size === busy.length, 'a task has two jobs');
    check(run.jobs.filter(({ kind }) => kind === 'land').length <= 1, 'two landings at once');
    check(run.jobs.filter(({ kind }) => kind === 'turn').length <= run.settings.concurrency, 'too many turns at once');
  }

  function work(job) {
    if (!isLeased(job)) {
      calls += job.kind === 'turn' ? 1 : 0;
      return send({ type: 'job.claim', job: job.id });
    }
    const lease = { job: job.id, lease: job.lease };
    if (job.kind === 'turn')
      send({
        type: 'job.progress',
        ...lease,
        advanced: chance(0.5),
        usage: { inputTokens: 90, outputTokens: 10, costUsd: 0.1 },
      });
    const end = endOf(
      job,
      run.tasks.find(({ key }) => key === job.task),
      run,
    );
    landings.clear();
    if (end.result?.value?.commit) landings.add(job.task);
    for (const { key } of end.result?.value?.riders ?? []) landings.add(key);
    send({ type: 'job.end', ...lease, end });
  }

  function meddle() {
    const type = pick([
      'pause',
      'pause',
      'retry',
      'retry',
      'retry',
      'skip',
      'skip',
      'cancel',
      'go_back',
      'note',
      'note',
      'edit_plan',
    ]);
    interventions += 1;
    try {
      send({ type, task: pick(run.tasks)?.key, iteration: below(2), text: 'x' });
    } catch (error) {
      ignoreRefusal(error);
    }
  }

  send({ type: 'start' });
  for (let signals = 0; !run.closed; signals += 1) {
    check(signals < MAX_SIGNALS, 'it does not end');
    now += below(20_000);
    const [jobs, open] = [run.jobs.filter(({ status }) => status !== 'held'), openDecisions(run)];
    if (signals < 500 && chance(run.design ? 0.03 : 0.004)) meddle();
    else if (run.wakeAt !== null && run.wakeAt <= now) send({ type: 'tick' });
    else if (open.length > 0 && answersLeft > 0 && chance(0.3)) {
      const { id, options: all } = pick(open);
      const options = all.filter(({ disabled }) => !disabled);
      [answersLeft, interventions] = [answersLeft - 1, interventions + 1];
      send({ type: 'answer', decision: id, option: (chance(0.5) ? options[0] : pick(options)).key, note: '' });
    } else if (jobs.length > 0) work(pick(jobs));
    else if (run.status === 'paused') {
      now += pick([0, 0, 2e8]);
      send({ type: 'resume' });
    } else if (run.wakeAt !== null) now = run.wakeAt;
    else {
      check(
        run.status === 'waiting' && open.length > 0,
        `it is ${run.status} in ${run.phase}, and nothing will wake it`,
      );
      if (answersLeft === 0) break;
    }
  }

  check(calls <= run.agentCalls && run.agentCalls <= callBound(run, interventions), `${calls} agent calls`);
  check(
    run.tasks.every(({ counters }) => counters.turns <= run.settings.limits.turnsPerTask),
    'a task went past its calls',
  );
  check(
    run.tasks.every(({ status, commit }) => (status === 'completed') === (commit !== null)),
    'a commit and a status disagree',
  );
  check(!run.closed || openDecisions(run).length === 0, 'a decision outlived the run');
  const personOnly = run.decisions.filter(({ kind }) =>
    ['security', 'budget', 'daily_cap', 'auth', 'agent_error', 'design_menu'].includes(kind),
  );
  check(
    personOnly.every(({ answer }) => answer?.by !== 'auto'),
    'a decision for a person was taken automatically',
  );
  if (run.result === 'SUCCESS')
    check(run.tests.verdict === 'PASS' && plannedTasks(run).every(({ commit }) => commit), 'an unproven SUCCESS');
  for (const task of run.result === 'SUCCESS' ? standingWork(run) : [])
    check(openFindings(task).length === 0, 'a SUCCESS with an open finding');
  // Without a person's word, and unless a new plan has it run again.
  if (interventions === 0 && run.replans === 0)
    for (const { key, attempts } of run.tasks) check(attempts <= MOST_ATTEMPTS, `${key} had ${attempts} attempts`);
  if (run.design) {
    check(
      STEPS.every((step) => countOf(run.design, step) <= 2),
      'a step was taken too often',
    );
    check(run.applied === null || run.design.isAccepted, 'a page was applied that nobody accepted');
  }
  if (run.milestone && run.result) {
    const landed = plannedTasks(run).flatMap(({ key, commit, part, brief }) =>
      commit && !part && !brief ? [key] : [],
    );
    const { marks, notes } = ticksOf(run);
    check(marks.join() === landed.join(), 'the ticks are not those of what landed');
    check(notes.length === new Set(landed.map((key) => key[0])).size, 'a phase with landed work has no note');
  }
  for (const { kind, question, options, fallback } of run.decisions) {
    seen.add(kind);
    for (const text of [question, fallback?.reason, fallback?.undo, ...options.map(({ label }) => label)])
      messages.add(text ?? '');
  }
  for (const text of shortfallsOf(run)) messages.add(text);
  for (const { rolledBack, ruling } of run.tasks)
    if (rolledBack || ruling) seen.add(rolledBack ? 'rollback' : 'ruling');
  seen.add(run.result ?? run.status);
}

test('10,000 runs with random failures and answers each end or wait on a decision, within their bound', () => {
  const [seen, messages] = [new Set(), new Set()];
  for (let seed = 0; seed < 10_000; seed += 1) simulate(seed, seen, messages);

  const everything = [
    ...ACTIONS.filter((action) => action !== 'SKIP'),
    ...DECISION_KINDS,
    'SUCCESS',
    'PARTIAL',
    'FAILED',
    'waiting',
    'cancelled',
    'rollback',
    'ruling',
    'complaint',
  ];
  expect([...seen].sort()).toEqual(everything.sort());
  const english = [...messages]
    .map(sayIn('ko'))
    .filter((text) => /[A-Za-z]+ [a-z]+ [a-z]+/.test(text.replace(/".*?"/g, '')));
  expect(english.slice(0, 20), 'messages that have no Korean').toEqual([]);
});
