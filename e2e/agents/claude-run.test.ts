import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { pageTest, planFiles, SITE, SITE_FILES, specOf } from '../support/projects.ts';
import { read } from '../support/sandbox.ts';
import { ownZeus } from '../support/zeus.ts';
import { agentEnv } from './environments.ts';
import { scriptedModel } from './model/server.ts';

const writes = (files) =>
  Object.entries(files).map(([write, content]) => ({
    write,
    content: typeof content === 'string' ? content : JSON.stringify(content),
  }));

const LEFT_RUNNING = `sleep 4${process.pid}`;

/** What the model does for a prompt, one step per request. */
function stepsFor(prompt) {
  if (prompt.includes('are the tests wrong')) return [{ answer: { notes: '', fault: 'code', scenarios: [] } }];
  if (prompt.includes('You are the architect')) return [{ answer: { verdict: 'APPROVED', notes: '' } }];
  if (prompt.includes('You are the reviewer')) return [{ answer: { findings: [] } }];
  if (prompt.includes('You are the planner')) {
    return writes(
      planFiles({ '01-site': { tier: 'fast' }, '02-home': { dependsOn: ['01-site'] } }, ['QA-01 Home greets']),
    );
  }
  if (prompt.includes('Your task: 01-site')) {
    return [
      ...writes(SITE_FILES),
      { say: 'Trying the server now.', run: `${LEFT_RUNNING} >/dev/null 2>&1 & echo "left running: $!"` },
    ];
  }
  if (prompt.includes('Your task: 02-home')) {
    return prompt.includes('The agent changed nothing') ? writes({ 'home.txt': 'Goodbye' }) : [];
  }
  if (prompt.includes('You are the tester')) return writes(specOf([pageTest('QA-01 greets', 'home', 'Hello')]));
  if (/You are the healer[\s\S]*Received: "Goodbye"/.test(prompt)) return [{ run: 'printf Hello > home.txt' }];
  return [];
}

test('the real Claude Code takes a run through all five phases, with a retried task and a healed scenario', async () => {
  const model = await scriptedModel(
    ({ text, results }) => stepsFor(text)[results.length] ?? { say: 'All done, and it works.' },
  );
  const zeus = await (await ownZeus(agentEnv(model.url))).serve();
  const run = await zeus.build({ description: SITE, agent: 'claude' });

  expect(run.errors).toEqual([]);
  expect(run).toMatchObject({
    result: 'SUCCESS',
    tasks: [{ attempts: 1 }, { attempts: 2 }],
    tests: { verdict: 'PASS', passed: 1, total: 1, healerLoops: 1 },
  });
  expect(Object.values(run.phases).map(({ status }) => status)).toEqual(Array(5).fill('completed'));
  expect(read(run.dir, 'home.txt')).toBe('Hello');

  const modelFor = (text) => model.requests.find((request) => request.text.includes(text)).model;
  expect(['You are the planner', 'Your task: 01-site', 'Your task: 02-home'].map(modelFor)).toEqual(
    ['opus', 'haiku', 'sonnet'].map((name) => expect.stringContaining(name)),
  );
  expect(run.usage).toMatchObject({
    inputTokens: 1000 * model.requests.length,
    outputTokens: 50 * model.requests.length,
  });
  expect(run.usage.costUsd).toBeGreaterThan(0);

  const said = (await zeus.events(run.id))
    .filter(({ type, task, role }) => type === 'agent' && task === '01-site' && role === 'implementer')
    .map(({ event }) => event);
  expect(said.flatMap(({ type, text }) => (type === 'text' ? text : [])).join('')).toBe(
    'Trying the server now.All done, and it works.',
  );
  expect(said.filter(({ type }) => type === 'tool').map(({ name }) => name)).toEqual([
    'Write',
    'Write',
    'Write',
    'Bash',
  ]);
  expect(JSON.stringify(said)).toMatch(/left running: \d+/);
  expect(execFileSync('ps', ['-A', '-o', 'args='], { encoding: 'utf8' })).not.toContain(LEFT_RUNNING);
});
