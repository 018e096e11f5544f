import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { doTask, planFiles, TOOL, toolScript } from '../support/projects.ts';
import { rehearsal } from '../support/rehearsal.ts';
import { git, read, tempDir } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { sharedServer } from '../support/zeus.ts';

const zeus = sharedServer();

const QUESTIONS = [
  { question: 'Which languages?', options: ['English', 'Any'], default: 'Any' },
  { question: 'Count numbers?', options: ['Yes', 'No'], default: 'Yes' },
];

test("under ask, the planner's questions are open together, and every later turn has the answers", async () => {
  const agent = scriptedAgent(
    toolScript(null, {
      planner: ({ nth, write, verdict }) =>
        nth === 1 ? verdict({ questions: QUESTIONS }) : write(planFiles({ a: {} })),
    }),
  );
  const { id } = await zeus().start({ description: TOOL, oversight: 'ask', review: false, ...agent.request });
  const { decisions } = await zeus().until(id, ({ status }) => status === 'waiting');
  expect(decisions).toMatchObject([
    { kind: 'plan_question', status: 'open', question: 'Which languages?', default: '2' },
    { status: 'open', options: [{ label: 'Yes' }, { label: 'No' }, { key: 'other', needsNote: true }] },
  ]);

  const answer = (index, body) => zeus().api('POST', `/decisions/${decisions[index].id}`, body);
  expect((await answer(1, { option: 'other' })).status).toBe(400);
  expect((await answer(0, { option: '1' })).body.status).toBe('waiting');
  await answer(1, { option: 'other', note: 'Only years' });
  const planned = await zeus().until(id, (run) => run.decisions.length === 3);
  await zeus().api('POST', `/decisions/${planned.decisions[2].id}`, { option: 'approve' });

  expect(await zeus().until(id, ({ result }) => result !== null)).toMatchObject({
    result: 'SUCCESS',
    workflowTasks: [{ attempts: 1 }],
  });
  const [first, second, implementer] = agent.turns().map(({ prompt }) => prompt);
  expect([first, second].map((prompt) => prompt.includes('up to five questions'))).toEqual([true, false]);
  for (const prompt of [second, implementer])
    expect(prompt).toMatch(/Which languages\?">English<[\s\S]*Count numbers\?">Only years</);
});

test('under auto the defaults go into the ledger, every role gets the attachments, and a brief must quote the user', async () => {
  const sample = join(tempDir(), '예시.csv');
  writeFileSync(sample, 'one,two');
  const briefOf = (words) =>
    `Pages: no\nKeeps data: no\nAccounts: no\n## Behaviours\n- Count: "${words}"\n- CSV: "예시.csv"\n## Assumed\n- It reads stdin.`;
  const given = [];
  const agent = scriptedAgent({
    planner({ nth, write, verdict }) {
      verdict({ questions: QUESTIONS });
      write({
        ...planFiles({ a: {} }),
        'docs/zeus/claude-brief.md': briefOf(nth === 1 ? 'counts letters' : 'counts words'),
      });
    },
    implementer(turn) {
      given.push(read(turn.cwd, /\.zeus\/attached\/[^`]+/.exec(turn.prompt)[0]));
      doTask(turn);
    },
  });
  const run = await zeus().build({ description: TOOL, attachments: [sample], review: false, ...agent.request });

  expect(agent.turns('planner')[1].prompt.match(/In the brief, ".*?" quotes no words/g)).toEqual([
    'In the brief, "Count" quotes no words',
  ]);
  expect([run.result, given, run.attachments]).toEqual(['SUCCESS', ['one,two'], ['attached-1-예시.csv']]);
  expect(git(run.dir, 'ls-files')).not.toContain('csv');
  const report = await zeus().report(run.id);
  expect(report).toMatch(/\| Which languages\? \| Any \| auto.*\n\| Count numbers\? \| Yes \| auto/i);
  expect(report).toMatch(/### Behaviours\n\n- Count: “counts words”[^#]*### Assumed[^#]*It reads stdin/);
  expect(/## What is left[^#]*/.exec(report)[0]).not.toContain('stdin');

  const refused = await zeus().api('POST', '/runs', { description: TOOL, agent: 'starter', attachments: [sample] });
  expect(refused.body).toMatchObject({ code: 'agent_needed' });
});

test('the architect rules on a correction of the plan, and later tasks get it only if it is approved', async () => {
  const agent = scriptedAgent(
    toolScript(
      { a: {}, b: { dependsOn: ['a'] }, c: { dependsOn: ['b'] } },
      {
        implementer(turn) {
          doTask(turn);
          if (turn.task === 'a') turn.write({ 'docs/zeus/claude-plan.md': '# Plan\n\nFiles end in a new line.\n' });
          if (turn.task === 'b') turn.verdict({ amendment: 'Leave out the tests.' });
        },
        architect: ({ task, purpose, verdict }) =>
          verdict(
            purpose === 'judge_plan' && task === 'b'
              ? { verdict: 'REJECTED', notes: 'Keep them.' }
              : { verdict: 'APPROVED', notes: 'As POSIX has it.' },
          ),
      },
    ),
  );
  const run = await rehearsal.build({ description: TOOL, review: false, ...agent.request });

  const turns = agent.turns().slice(1);
  expect(turns.map(({ task, purpose }) => `${task} ${purpose}`)).toEqual([
    'a work',
    'a judge_plan',
    'b work',
    'b judge_plan',
    'b work',
    'c work',
  ]);
  expect(turns[1].prompt).toContain('> Files end in a new line.\n\nIn place of:\n> One file per task.');
  expect(turns[4].prompt).toMatch(/has not approved your amendment.*\n\nKeep them/);
  for (const text of [turns[5].prompt, read(run.dir, 'docs/zeus/claude-plan.md'), rehearsal.report(run.id)]) {
    expect(text).toMatch(/Files end in a new line[\s\S]*As POSIX has it/);
    expect(text).not.toContain('Leave out the tests');
  }
  expect(run).toMatchObject({ result: 'SUCCESS', tasks: [{ attempts: 1 }, { attempts: 1 }, { attempts: 1 }] });
});
