import { expect, test } from 'vitest';
import { checklist, planFiles, TOOL, TOOL_FILES } from '../support/projects.ts';
import { ownZeus } from '../support/zeus.ts';
import { agentEnv } from './environments.ts';
import { scriptedModel, writing } from './model/server.ts';

const tick = (step) => ({
  run: `${writing({ ...TOOL_FILES, [`${step}.txt`]: step }).run} && sed -i.old 's/\\[ \\] ${step}/[x] ${step}/' docs/zeus/sections/a.md`,
});
const DONE = { say: 'Done.' };

function byRole(prompt, section) {
  if (prompt.includes('You are the planner')) return writing(planFiles({ a: section }));
  if (prompt.includes('You are the architect')) return writing({ '.zeus/verdict.json': { verdict: 'APPROVED' } });
  if (prompt.includes('You are the reviewer')) return writing({ '.zeus/verdict.json': { findings: [] } });
  return tick('One');
}

const turnsOf = async (zeus, { id }) =>
  (await zeus.events(id)).filter(({ type }) => type === 'turn').map(({ role, agent }) => `${role} ${agent}`);

test("one vendor's agent reviews another's work, and a task that stops early resumes its conversation", async () => {
  const model = await scriptedModel(({ text, results }) => {
    if (text.includes('Go on with your task')) return results.length === 1 ? tick('Two') : DONE;
    return results.length === 0 ? byRole(text, checklist('One', 'Two')) : DONE;
  });
  const zeus = await (await ownZeus(agentEnv(model.url))).serve();
  const roles = ['planner=opencode', 'architect=gemini', 'reviewer=codex:review-model'].flatMap((role) => [
    '--role',
    role,
  ]);
  const { stdout } = await zeus.cli(['run', TOOL, '--agent', 'claude', ...roles, '--json']);
  const run = JSON.parse(stdout);

  expect(run).toMatchObject({ result: 'SUCCESS', errors: [], tasks: [{ attempts: 1 }] });
  expect(await turnsOf(zeus, run)).toEqual([
    'planner opencode',
    'architect gemini',
    'implementer claude',
    'implementer claude',
    'reviewer codex',
  ]);
  expect(model.requests.find(({ text }) => text.includes('You are the reviewer')).model).toBe('review-model');
  expect(model.requests.find(({ text }) => text.includes('Go on with your task')).text).toMatch(
    /You are the implementer[\s\S]*Go on with[\s\S]*- \[ \] Two/,
  );
  expect(run.usage.inputTokens).toBe(1000 * model.requests.length);
});

test('at a rate limit the work moves to the fallback agent, at no cost in attempts', async () => {
  const model = await scriptedModel(({ text, results, model }) => {
    if (model.includes('claude') && text.includes('You are the implementer')) return { fail: 'rate_limit' };
    return results.length === 0 ? byRole(text, {}) : DONE;
  });
  const zeus = await (await ownZeus(agentEnv(model.url))).serve();
  const run = await zeus.build({ description: TOOL, agent: 'claude', fallbackAgent: 'codex' });

  expect(await turnsOf(zeus, run)).toEqual([
    'planner claude',
    'architect claude',
    'implementer claude',
    'implementer codex',
    'reviewer codex',
  ]);
  expect(run).toMatchObject({ result: 'SUCCESS', tasks: [{ attempts: 1 }] });
});

test('a decision can hand a failing task to another agent', async () => {
  const model = await scriptedModel(({ text, results, model }) =>
    results.length > 0 || (model.includes('claude') && text.includes('You are the implementer'))
      ? DONE
      : byRole(text, {}),
  );
  const zeus = await (await ownZeus(agentEnv(model.url))).serve();
  const asked = await zeus.answer(
    await zeus.build({ description: TOOL, agent: 'claude', oversight: 'ask', review: false }),
    'approve',
  );
  const run = await zeus.answer(asked, 'agent:codex');

  expect((await turnsOf(zeus, run)).slice(1)).toEqual([
    'implementer claude',
    'implementer claude',
    'implementer codex',
  ]);
  expect(run.result).toBe('SUCCESS');
  expect(
    (await zeus.api('POST', '/runs', { description: TOOL, agent: 'codex', budget: { usd: 5 } })).body.detail,
  ).toContain('reports no cost');
});
