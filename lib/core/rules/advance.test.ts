import { expect, test } from 'vitest';
import { advance } from './advance.ts';
import { Refusal } from './draft.ts';
import { newRun } from './new-run.ts';
import { settingsSchema } from './settings.ts';
import { addTask } from './tasks.ts';
import { NO_USAGE } from './usage.ts';

/** A run of the given tasks, under rules that do nothing else. */
function engine(dependencies, concurrency, role = 'tester') {
  const next = (draft) => {
    if (draft.run.tasks.length > 0) return;
    for (const [key, dependsOn] of Object.entries(dependencies)) addTask(draft, { key, dependsOn, title: key, role });
  };
  let run = newRun({
    id: 'r',
    startedAt: 0,
    settings: settingsSchema.parse({ agent: 'command', concurrency, review: false }),
  });
  const events = [];
  const send = (signal, now = 0, awakeMs = Infinity) => {
    const step = advance(
      structuredClone(run),
      signal,
      now,
      { phases: { implementation: { next } }, done: {} },
      awakeMs,
    );
    events.push(...step.events);
    run = step.run;
    return run;
  };
  const claim = (task) => {
    const { id } = run.jobs.find((job) => job.task === task);
    return { job: id, lease: send({ type: 'job.claim', job: id }).jobs.find((job) => job.id === id).lease };
  };
  const end = (lease, how) => send({ type: 'job.end', ...lease, end: how });
  send({ type: 'start' });
  return { send, claim, end, events, jobs: () => run.jobs.map(({ kind, task }) => `${kind} ${task}`) };
}

const worked = {
  how: 'done',
  result: { failure: null, blocker: null, work: { hasWork: true, steps: [] } },
};

test('with few slots, the task at the head of the longest chain starts first', () => {
  const { jobs } = engine({ alone: [], head: [], middle: ['head'], tail: ['middle'], other: [] }, 2);
  expect(jobs()).toEqual(['turn head', 'turn alone']);
});

test('one task lands at a time, and waiting to land takes no slot', () => {
  const { claim, end, jobs } = engine({ a: [], b: [], c: [] }, 2);
  end(claim('a'), worked);
  end(claim('b'), worked);
  expect(jobs()).toEqual(['land a', 'turn c']);
});

test('a landing waits for work whose checks are under way, but only for a moment', () => {
  const passed = { how: 'done', result: { failure: null } };
  const { send, claim, end, jobs } = engine({ a: [], b: [], slow: [] }, 3, 'implementer');
  for (const key of ['a', 'b', 'slow']) end(claim(key), worked);
  const [a, b] = ['a', 'b', 'slow'].map(claim);
  end(a, passed);
  expect(end(b, passed).clock.wakeAt).toBe(1500);
  expect(jobs()).toEqual(['check slow']);
  send({ type: 'tick' }, 1500);
  claim('a');
  expect(send({ type: 'tick' }, 1500).jobs.at(-1)).toMatchObject({ kind: 'land', task: 'a', batchedTasks: ['b'] });
});

test('a job is claimed once, and the result of a lost lease is refused', () => {
  const { send, claim, end } = engine({ a: [] }, 1);
  const first = claim('a');
  expect(() => send({ type: 'job.claim', job: first.job })).toThrow(Refusal);
  end(first, { how: 'lost' });
  const second = claim('a');
  expect(() => end(first, worked)).toThrow('lease');
  expect(end(second, worked).tasks[0]).toMatchObject({ stage: 'land', attempt: { number: 1 } });
});

test('a job that is cut short tells viewers that its command no longer runs', () => {
  const { send, claim, end, events } = engine({ a: [] }, 1);
  const [lease, doing] = [claim('a'), { what: 'install', command: 'npm ci' }];
  send({ type: 'job.progress', ...lease, usage: NO_USAGE, doing });
  end(lease, { how: 'interrupted' });
  expect(events.filter(({ type }) => type === 'progress')).toMatchObject([{ doing }, { doing: null }]);
});

test('a task whose worker is lost three times is abandoned', () => {
  const { claim, end } = engine({ a: [] }, 1);
  const statuses = [1, 2, 3].map(() => end(claim('a'), { how: 'lost' }).tasks[0].status);
  expect(statuses.map((status) => status === 'abandoned')).toEqual([false, false, true]);
});

test('a landing that ends after a cancel still counts', () => {
  const { send, claim, end } = engine({ a: [] }, 1);
  end(claim('a'), worked);
  const landing = claim('a');
  send({ type: 'cancel' });
  const run = end(landing, {
    how: 'done',
    result: { failure: null, commit: 'abc', project: null },
  });
  expect(run.tasks[0]).toMatchObject({ status: 'completed', outcome: { type: 'landed', commit: 'abc' } });
});

test('usage is counted once, however often its total is reported', () => {
  const { send, claim } = engine({ a: [] }, 1);
  const lease = claim('a');
  const report = (inputTokens, costUsd) =>
    send({ type: 'job.progress', ...lease, advanced: false, usage: { inputTokens, outputTokens: 0, costUsd } });
  report(10, null);
  report(10, null);
  expect(report(30, 0.5).usage).toEqual({ inputTokens: 30, outputTokens: 0, costUsd: 0.5 });
});

test('time before Zeus last woke counts towards neither the budget nor the stall limit', () => {
  const { send, claim } = engine({ a: [] }, 1);
  claim('a');
  send({ type: 'tick' }, 1000);
  expect(send({ type: 'tick' }, 61_000, 500).clock).toMatchObject({ workedMs: 1500, progressAt: 61_000 - 1500 });
});

test.for([
  ['Bad request req_0123456789', false, ['agent_error']],
  ['Bad request req_0123456789', true, ['agent_error']],
  ['Internal server error (HTTP 500)', false, ['agent_error']],
  ['Internal server error (HTTP 500)', true, []],
])('three first turns that end in %j, where the agent has worked before: %s, ask %j', ([text, hasWorked, kinds]) => {
  const { claim, end } = engine({ first: [], a: [], b: [], c: [] }, 4);
  if (hasWorked) end(claim('first'), worked);
  const failed = (key) => {
    const value = {
      outage: { reason: 'unknown', message: text.replace('req_', `req_${key}`) },
      work: { hasWork: false, steps: [] },
    };
    return end(claim(key), { how: 'done', result: value });
  };
  const asked = ['a', 'b', 'c'].map((key) => failed(key).decisions.map(({ kind }) => kind));
  expect(asked).toEqual([[], [], kinds]);
});
