import { expect } from 'vitest';
import { english, wordsOf } from '../../lib/core/messages/index.ts';
import { advance } from '../../lib/core/rules/advance.ts';
import { spentBudgets } from '../../lib/core/rules/budget.ts';
import { isCapped } from '../../lib/core/rules/daily-cap.ts';
import { openDecisions } from '../../lib/core/rules/decisions.ts';
import { ignoreRefusal } from '../../lib/core/rules/draft.ts';
import { openFindings } from '../../lib/core/rules/findings.ts';
import { isLeased } from '../../lib/core/rules/jobs.ts';
import { newRun } from '../../lib/core/rules/new-run.ts';
import { hasLanded } from '../../lib/core/rules/outcome.ts';
import { shortfallsOf, standingWork } from '../../lib/core/rules/result.ts';
import { plannedTasks } from '../../lib/core/rules/run.ts';
import { isHalted } from '../../lib/core/rules/schedule.ts';
import { settingsSchema } from '../../lib/core/rules/settings.ts';
import { hasEnded } from '../../lib/core/rules/state/statuses.ts';
import { contestantOf } from '../../lib/core/rules/variants.ts';
import { readRun, STATE_VERSION } from '../../lib/service/store/state.ts';
import { dice } from './dice.js';
import { MAX_SECTIONS, simulatedWorld } from './simulated-world.ts';

const MAX_SIGNALS = 20_000;
const MOST_ATTEMPTS = 6;
const DAY_MS = 86_400_000;

function randomRun(random, { kind, own }, seed) {
  const { chance, below, pick } = random;
  const settings = settingsSchema.parse({
    agent: 'claude',
    fallbackAgent: pick([undefined, 'codex']),
    oversight: pick(['auto', 'ask']),
    concurrency: 1 + below(3),
    layers: chance(0.2),
    apply: chance(0.5),
    pr: seed % 3 === 0,
    contest: seed % 7 === 0 ? ['claude', 'codex'] : undefined,
    contestOnFailure: seed % 11 === 0,
    budget: pick([{}, {}, { tokens: 1500 }, { usd: 2 }, { minutes: 20 }]),
    limits: {
      retries: pick([1, 1, 4]),
      selfDrives: pick([2, 20]),
      turnsPerTask: pick([8, 60]),
      escalations: pick([0, 1, 1]),
    },
  });
  const judges = chance(0.9) ? ['architect', 'reviewer'] : [];
  const identity = { id: '7', description: 'x', name: 'x', dir: '/', branch: 'zeus/r', startedAt: 0 };
  const environment = { grants: [], registries: [], ...(seed % 13 === 0 && { gap: 'Nothing is confined.' }) };
  return newRun({ ...identity, environment, settings, judges, kind: kind.name, own: own(random) });
}

/**
 * The most agent calls that a run may make, as docs/unattended-runs.md states it. A person's word can add one task's
 * worth, or reopen the plan's tasks.
 */
const callBound = ({ settings: { limits }, tasks }, interventions, mostTasks) =>
  limits.turnsPerTask * (mostTasks(limits) + interventions * 2 * MAX_SECTIONS + tasks.filter(contestantOf).length);

const isHarmless = ({ status, kind }) => status === 'stopping' || kind === 'hand_over';

const isProven = (run) => run.tests.verdict === 'PASS' && plannedTasks(run).every(hasLanded);

/** Drives one run until it has ended, or waits for a person who does not come. */
function simulateOne(subject, seed, seen, messages) {
  const { kind, results, signals = [], meddling = 0.004, mostTasks, checkEnd } = subject;
  const random = dice(seed);
  const { chance, below, pick } = random;
  const endOf = simulatedWorld(random, pick([0.05, 0.2, 0.4, 0.8]), results);
  const run = randomRun(random, subject, seed);
  const withItsRules = { run, rules: kind.rules };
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
    if (cap && run.allowance.today?.day !== String(day))
      run.allowance.today = { day: String(day), endsAt: (day + 1) * DAY_MS, cap, spent: { usd: 0, tokens: 0 } };
    for (const event of advance(run, signal, now, kind.rules).events) {
      if (event.type === 'action') seen.add(event.action);
      if (event.type === 'complaint') seen.add('complaint');
      if (event.type === 'action' || event.type === 'error') messages.add(event.reason ?? event.message);
      if (event.type === 'task' && event.status === 'completed') {
        const { unread } = run.tasks.find(({ key }) => key === event.task).notes;
        check(!unread, `${event.task} landed with an unread note`);
      }
      if (event.type === 'turn')
        check(spentBudgets(run).length === 0 && !isCapped(run), 'a turn began on a spent budget');
      if (
        event.type === 'task' &&
        event.status === 'completed' &&
        event.role !== 'reviewer' &&
        !subject.landsNothing?.(event.task)
      )
        check(landings.has(event.task), `${event.task} completed without landing`);
    }
    check(!isHalted(run) || run.jobCount === jobsBefore || run.jobs.every(isHarmless), 'work began while halted');
    check(signal.type !== 'tick' || run.clock.wakeAt === null || run.clock.wakeAt > now, 'a tick left it due again');
    const busy = run.jobs.flatMap(({ task, batchedTasks = [] }) => (task ? [task, ...batchedTasks] : []));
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
    subject.during?.(run, job, random, send);
    const end = endOf(
      job,
      run.tasks.find(({ key }) => key === job.task),
      run,
    );
    landings.clear();
    if (end.result?.delivered !== undefined || end.result?.commit) landings.add(job.task);
    if (job.kind === 'adopt_winner' && end.how === 'done')
      landings.add(run.tasks.find(({ key }) => key === job.task).contest.winner);
    for (const { key } of end.result?.batchedTasks ?? []) landings.add(key);
    send({ type: 'job.end', ...lease, end });
  }

  function meddle() {
    const usual = ['pause', 'pause', 'retry', 'retry', 'retry', 'skip', 'skip', 'cancel', 'note', 'note', 'takeover'];
    const signal = pick([...usual.map((type) => ({ type })), ...signals]);
    interventions += 1;
    try {
      send({ task: pick(run.tasks)?.key, text: 'x', ...signal });
    } catch (error) {
      ignoreRefusal(error);
    }
  }

  send({ type: 'start' });
  for (let signals = 0; !run.closed; signals += 1) {
    check(signals < MAX_SIGNALS, 'it does not end');
    now += below(20_000);
    const [jobs, open] = [run.jobs.filter(({ status }) => status !== 'held'), openDecisions(run)];
    if (signals < 500 && chance(meddling)) meddle();
    else if (run.clock.wakeAt !== null && run.clock.wakeAt <= now) send({ type: 'tick' });
    else if (open.length > 0 && answersLeft > 0 && chance(0.3)) {
      const { id, options: all } = pick(open);
      const options = all.filter(({ disabled }) => !disabled);
      [answersLeft, interventions] = [answersLeft - 1, interventions + 1];
      const { key, needsNote } = chance(0.5) ? options[0] : pick(options);
      send({ type: 'answer', decision: id, option: key, note: needsNote ? 'x' : '' });
    } else if (jobs.length > 0) work(pick(jobs));
    else if (run.status === 'paused') {
      now += pick([0, 0, 2e8]);
      send({ type: 'resume' });
    } else if (run.clock.wakeAt !== null) now = run.clock.wakeAt;
    else {
      check(
        run.status === 'waiting' && open.length > 0,
        `it is ${run.status} in ${run.phase}, and nothing will wake it`,
      );
      if (answersLeft === 0) break;
    }
  }

  check(calls <= run.agentCalls && run.agentCalls <= callBound(run, interventions, mostTasks), `${calls} agent calls`);
  check(
    run.tasks.every(({ counters }) => counters.turns <= run.settings.limits.turnsPerTask),
    'a task went past its calls',
  );
  check(
    run.tasks.every(
      ({ status, outcome }) =>
        (status === 'completed') === ['landed', 'delivered', 'won'].includes(outcome?.type) &&
        hasEnded({ status }) === (outcome !== null),
    ),
    'an outcome and a status disagree',
  );
  check(!run.closed || openDecisions(run).length === 0, 'a decision outlived the run');
  const personOnly = run.decisions.filter(({ kind }) =>
    ['security', 'budget', 'daily_cap', 'auth', 'agent_error', 'ci_change'].includes(kind),
  );
  check(
    personOnly.every(({ answer }) => answer?.by !== 'auto'),
    'a decision for a person was taken automatically',
  );
  if (run.result === 'SUCCESS' && run.settings.pr && plannedTasks(run).some(hasLanded))
    check(run.pushed, 'a SUCCESS without its push');
  if (run.result === 'SUCCESS') check((subject.isProven ?? isProven)(run), 'an unproven SUCCESS');
  for (const task of run.result === 'SUCCESS' ? standingWork(withItsRules) : [])
    check(openFindings(task.attempt).length === 0, 'a SUCCESS with an open finding');
  // Without a person's word, and unless a new plan has it run again.
  if (interventions === 0 && !run.own.replans)
    for (const { key, attempt } of run.tasks)
      check(attempt.number <= MOST_ATTEMPTS, `${key} had ${attempt.number} attempts`);
  for (const { key, attempt, earlier } of run.tasks) {
    const isWhole = earlier.every(({ number, outcome }, index) => number === index + 1 && outcome !== null);
    check(isWhole && earlier.length === Math.max(0, attempt.number - 1), `${key} lacks the record of an attempt`);
  }
  // A tenth of them, since this takes longer than the run.
  if (seed % 10 === 1) {
    const stored = JSON.stringify({ ...run, version: STATE_VERSION });
    expect(readRun(JSON.parse(stored))).toEqual(JSON.parse(JSON.stringify(run)));
  }
  checkEnd?.(run, check);
  for (const { kind, question, options, fallback } of run.decisions) {
    seen.add(kind);
    for (const text of [question, fallback?.reason, fallback?.undo, ...options.map(({ label }) => label)])
      messages.add(text ?? '');
  }
  for (const text of shortfallsOf(withItsRules)) messages.add(text);
  for (const { outcome, testGuard } of run.tasks)
    if (outcome?.rolledBack || testGuard.ruling) seen.add(outcome?.rolledBack ? 'rollback' : 'ruling');
  seen.add(run.result ?? run.status);
}

/**
 * Drives runs of one kind with random failures and answers, and returns all that happened in any of them. `subject`
 * has the `kind`, makes its `own` state and its jobs' `results`, and may add `signals`, what a job does
 * `during` its work, its own `isProven` and a `checkEnd`.
 */
export function simulate(subject, runs) {
  const [seen, messages] = [new Set(), new Set()];
  for (let seed = 0; seed < runs; seed += 1) simulateOne(subject, seed, seen, messages);
  const inBoth = [...messages].map((message) => [english(message), wordsOf(message, 'ko')]);
  const isEnglish = (text) => /[A-Za-z]+ [a-z]+ [a-z]+|\[object|undefined/.test(text.replace(/".*?"/g, ''));
  expect(inBoth.filter(([, korean]) => isEnglish(korean)).slice(0, 20), 'messages that have no Korean').toEqual([]);

  return [...seen].sort();
}

export const ENDS = ['SUCCESS', 'PARTIAL', 'FAILED', 'waiting', 'cancelled'];
