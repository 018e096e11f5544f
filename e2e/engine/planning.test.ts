import { expect, test } from 'vitest';
import { planFiles, TOOL, toolScript } from '../support/projects.ts';
import { rehearsal } from '../support/rehearsal.ts';
import { git, read } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { sharedServer, statuses } from '../support/zeus.ts';

const zeus = sharedServer();

test('a cycle and an unknown dependency go back to the planner, which keeps its files', async () => {
  const agent = scriptedAgent(
    toolScript(null, {
      planner: ({ attempt, write }) =>
        write(
          attempt === 1
            ? { ...planFiles({ a: { dependsOn: ['b'] }, b: { dependsOn: ['a', 'ghost'] } }), 'code.js': 'early' }
            : planFiles({ b: {} }),
        ),
    }),
  );
  const run = await rehearsal.build({ description: `${TOOL}, and say "안녕"`, ...agent.request });

  const [first, second] = agent.turns('planner');
  expect(first.prompt).toContain(`${TOOL}, and say "안녕"`);
  expect(second.prompt).toContain('cycle: a → b → a');
  expect(second.prompt).toContain('"b" depends on "ghost"');
  expect(run.tasks.map(({ key, layer }) => [key, layer])).toEqual([
    ['a', 2],
    ['b', 1],
  ]);
  expect(run.result).toBe('SUCCESS');
  expect(git(run.dir, 'ls-files')).not.toContain('code.js');
  expect(read(run.dir, '.claude/plans/zeus-cli-tool.md')).toBe(read(run.dir, 'docs/zeus/claude-plan.md'));
  expect(read(run.dir, 'docs/zeus/claude-interview.md').match(/^## .*/gm)).toHaveLength(7);
});

test('with no plan after one retry the run goes to its report', async () => {
  const agent = scriptedAgent({ planner: () => ({ stdout: 'The plan is complete!' }) });
  const run = await zeus().build({ description: TOOL, ...agent.request });

  expect(run).toMatchObject({ status: 'finished', result: 'FAILED', tasks: [], tests: { verdict: 'SKIPPED' } });
  expect(agent.turns().map(({ role }) => role)).toEqual(['planner', 'planner']);
  const state = JSON.parse(read(run.dir, 'docs/zeus/zeus-state.json'));
  expect(Object.values(state.phases).map(({ status }) => status)).toEqual([
    'completed',
    'failed',
    'skipped',
    'skipped',
    'completed',
  ]);
  expect(read(run.dir, 'docs/zeus/zeus-report.md')).toMatch(
    /### Errors that skipped a phase\n\n- planning: No usable plan.*claude-plan.md is missing/,
  );
});

test('a plan without sections becomes one task', async () => {
  const agent = scriptedAgent(toolScript({}));
  const run = await rehearsal.build({ description: TOOL, ...agent.request });

  expect(statuses(run)).toEqual({ '01-plan': 'completed' });
  expect(agent.turns('implementer')[0].prompt).toContain('One file per task.');
});

test('under ask the plan waits for approval, and a note reaches the planner', async () => {
  const agent = scriptedAgent(
    toolScript(null, { planner: ({ nth, write }) => write(planFiles(nth === 1 ? { a: {} } : { b: {} })) }),
  );
  let run = await zeus().build({ description: TOOL, oversight: 'ask', ...agent.request });
  expect(run).toMatchObject({ status: 'waiting', phase: 'planning', result: null });
  expect(run.decisions[0].evidence[0].text).toContain('a: Do a');
  expect((await zeus().api('POST', `/decisions/${run.decisions[0].id}`, { option: 'maybe' })).status).toBe(400);

  run = await zeus().answer(run, 'revise', 'Add task b.');
  expect(agent.turns('planner')[1].prompt).toContain('Add task b.');
  expect(agent.turns('implementer')).toEqual([]);

  const path = `/decisions/${run.decisions[1].id}`;
  const answers = await Promise.all([1, 2, 3].map(() => zeus().api('POST', path, { option: 'approve' })));
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
  expect(statuses(await zeus().settled(run.id))).toEqual({ a: 'completed', b: 'completed' });
});

test('a revision needs words, and a plan that comes back unchanged can still be approved', async () => {
  const agent = scriptedAgent(toolScript({ a: {} }));
  const asked = await rehearsal.build({ description: TOOL, oversight: 'ask', review: false, ...agent.request });
  expect(() => rehearsal.answer(asked, 'revise', ' ')).toThrow('needs a note');
  const again = await rehearsal.answer(asked, 'revise', 'Make it better.');
  expect(again.decisions.at(-1)).toMatchObject({ kind: 'approve_plan', status: 'open' });
  expect(statuses(await rehearsal.answer(again, 'approve'))).toEqual({ a: 'completed' });
});

test('a task whose question is answered during a pause no longer needs a person', async () => {
  const agent = scriptedAgent(toolScript({ a: {} }, { implementer() {} }));
  const planned = await rehearsal.build({ description: TOOL, oversight: 'ask', review: false, ...agent.request });
  const asked = await rehearsal.answer(planned, 'approve');
  expect(statuses(asked)).toEqual({ a: 'pending_approval' });
  rehearsal.send(asked.id, { type: 'pause' });
  const run = await rehearsal.answer(asked, 'retry');
  expect([run.status, statuses(run)]).toEqual(['paused', { a: 'pending' }]);
});
