import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { rehearsal } from '../support/rehearsal.ts';
import { milestoneIn, planned, repository, writeNamed } from '../support/repositories.ts';
import { gate, git, read, tempDir, writeFiles } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { sharedServer } from '../support/zeus.ts';

const zeus = sharedServer();

const writeOwn = ({ task, write }) => write({ [`${task}.txt`]: task });

test('one run carries on through the phases; the planner fills in the order, and without it the written one holds', async () => {
  const plan =
    '## Phase 1: A\n- [ ] Search\n- [ ] Index\n## Phase 2: B\n- [x] Old\n## Phase 3: C\n- [ ] First\n- [ ] Second\n';
  const dir = repository({
    ...planned(plan),
    'AGENTS.md': 'Use tabs.',
    'plan.md': '## Index\nA trie.\n## Search\nBy prefix.',
  });
  const tasks = [
    { key: '1-1', files: ['search.ts'], imports: ['index.ts'] },
    { key: '1-2', files: ['index.ts'] },
  ];
  const agent = scriptedAgent({
    planner: ({ nth, write }) => (nth === 1 ? write({ 'docs/zeus/order-1.json': { tasks } }) : { code: 1 }),
    implementer: writeOwn,
  });
  const run = await rehearsal.build({ ...milestoneIn(dir, agent), all: true, apply: true, review: true });

  expect(run).toMatchObject({ result: 'SUCCESS', decisions: [], milestone: { next: null } });
  expect(agent.turns('implementer').map(({ task }) => task)).toEqual(['1-2', '1-1', '3-1', '3-2']);
  expect(run.milestone.rounds.map((round) => round.tasks.flatMap(({ edges }) => edges))).toEqual([
    [{ on: '1-2', reason: 'imports', file: 'index.ts' }],
    [{ on: '3-1', reason: 'written_order', file: null }],
  ]);
  for (const role of ['implementer', 'reviewer']) {
    const [{ prompt }] = agent.turns(role, '1-2');
    expect(prompt).toMatch(/Phase 1: A.*Use tabs\..*A trie\./s);
    expect(prompt).not.toMatch(/By prefix|claude-plan/);
  }
  expect(agent.turns('architect')).toEqual([]);
  expect(read(dir, 'milestone.md')).toMatch(/## Notes\n\n- \S+ Phase 1: A — 2 of 2 done.*Phase 3: C — 2 of 2/s);
  expect(read(dir, 'milestone.md').split('\n## Notes')[0]).toBe(plan.replaceAll('[ ]', '[x]'));
});

test('in a repository without a commit, the documents are drafted, mended, revised and approved before any task', async () => {
  const dir = writeFiles(tempDir(), {
    'zeus.config.json': { check: 'test -f code.txt' },
    'code.txt': 'mine',
    'Spec.md': 'A shop.',
  });
  git(dir, 'init', '--quiet');
  const plans = ['Do things.', '- [ ] Write a.txt\n', '- [ ] Write a.txt\n- [ ] Write b.txt\n'];
  const agent = scriptedAgent({
    planner: ({ nth, write }) =>
      write({ 'milestone.md': plans[nth - 1], 'plan.md': 'How.', 'survey.md': 'Known.', 'code.txt': 'theirs' }),
    implementer: writeNamed,
  });
  const request = { ...milestoneIn(dir, agent), yes: false, apply: true };
  const refused = await zeus().api('POST', '/runs', request);
  expect(refused.body.detail).toMatch(/lacks milestone.md \(the phases.*plan.md \(how.*--draft/);

  let run = await zeus().build({ ...request, draft: true, description: 'Add coupons' });
  expect(agent.turns('planner')[0].prompt).toMatch(/Add coupons.*code\.txt.*A shop\./s);
  expect(agent.turns('planner')[1].prompt).toContain('milestone.md has no checkboxes');
  expect(run.decisions[0].evidence.map(({ label }) => label)).toEqual(['milestone.md', 'plan.md', 'survey.md']);
  run = await zeus().answer(run, 'revise', 'Add b too');
  expect(agent.turns('planner')[2].prompt).toContain('Add b too');
  run = await zeus().answer(run, 'use');
  expect(run.decisions.at(-1)).toMatchObject({ kind: 'confirm_phase', status: 'open' });
  expect([existsSync(join(dir, 'milestone.md')), agent.turns('implementer')]).toEqual([false, []]);

  const answer = (body) => zeus().api('POST', `/decisions/${run.decisions.at(-1).id}`, { option: 'approve', ...body });
  expect((await answer({ skip: ['1-9'] })).status).toBe(400);
  await answer({ skip: ['1-1'], tiers: { '1-2': 'deep' } });
  run = await zeus().settled(run.id);
  expect(run).toMatchObject({ result: 'SUCCESS', applied: { ok: true }, tasks: [{ key: '1-2', tier: 'deep' }] });
  expect(read(dir, 'milestone.md')).toMatch(/^- \[ \] Write a.txt\n- \[x\] Write b.txt\n/);
  expect([read(dir, 'code.txt'), read(dir, 'plan.md'), git(dir, 'status', '--porcelain')]).toEqual([
    'mine',
    'How.',
    '',
  ]);
});

test('a phase that changes while it awaits confirmation is shown again, and cancelling it spends nothing', async () => {
  const dir = repository(planned('- [ ] Write a.txt\n'));
  const agent = scriptedAgent({});
  let run = await rehearsal.build({ ...milestoneIn(dir, agent), yes: false });
  expect([run.status, git(dir, 'branch'), git(dir, 'status', '--porcelain')]).toEqual(['waiting', '* main', '']);

  writeFiles(dir, { 'milestone.md': '- [ ] Delete everything\n' });
  run = await rehearsal.answer(run, 'approve');
  expect(run.decisions[1].question).toMatch(/^milestone.md has changed/);
  expect(run.decisions[1].evidence[0].text).toContain('Delete everything');
  expect(await rehearsal.answer(run, 'cancel')).toMatchObject({ status: 'cancelled', agentCalls: 0 });
});

test("an item's own verification decides, also where the install is broken; stopping still ticks what landed, and no check means PARTIAL", async () => {
  const dir = repository({
    'zeus.config.json': { install: 'false' },
    'milestone.md': '- [ ] Write a.txt\n- [ ] Write b.txt (depends on 1)\n  - Verify: `grep -q right b.txt`\n',
  });
  const agent = scriptedAgent({ implementer: writeNamed });
  let run = await rehearsal.build({ ...milestoneIn(dir, agent), apply: true, limits: { retries: 0 } });
  run = await rehearsal.answer(run, 'go_on');
  expect(run.decisions[1].evidence[0].text).toContain('"grep -q right b.txt" failed');

  run = await rehearsal.answer(run, 'stop');
  expect(run).toMatchObject({ result: 'PARTIAL', tests: { verdict: 'SKIPPED' } });
  expect(read(dir, 'milestone.md')).toMatch(/^- \[x\] Write a.txt\n- \[ \] Write b.txt/);
});

test('a request with other choices does not resume the unfinished run, and the note counts what was left out', async () => {
  const go = gate();
  const agent = scriptedAgent({ implementer: async (turn) => [await go.opened, writeNamed(turn)][1] });
  const dir = repository(planned('- [ ] Write `a.txt`\n- [ ] Write `b.txt`\n- [ ] Write `c.txt`\n'));
  const request = { ...milestoneIn(dir, agent), skip: ['1-2'], apply: true };
  const { id } = await zeus().start(request);
  expect((await zeus().api('POST', '/milestones/preview', { dir })).body.unfinished).toBe(id);
  for (const other of [{ skip: [] }, { skip: ['1-1'] }, { apply: false }, { all: true }, { tiers: { '1-1': 'deep' } }])
    expect((await zeus().api('POST', '/runs', { ...request, ...other })).body).toMatchObject({
      code: 'folder_in_use',
      detail: expect.stringContaining(id),
    });
  for (const same of [request, milestoneIn(dir, agent)]) expect((await zeus().start(same)).id).toBe(id);
  go.open();
  expect((await zeus().settled(id)).tests).toMatchObject({ by: 'checks', total: 1 });
  expect(read(dir, 'milestone.md')).toMatch(/— 2 of 3 done.*- Write b.txt: left out/s);
  expect((await zeus().cli(['status', id])).stdout).toContain('Checks: PASS, 1 of 1 passed');
  expect(await zeus().report(id)).toContain('Checks: PASS, 1 of 1 passed');
});

test('approved drafts can be applied although the phase is cancelled', async () => {
  const drafts = {
    'milestone.md': '- [ ] Write a.txt\n',
    'SPEC.md': 'What.',
    'plan.md': 'How.',
    'survey.md': 'Known.',
  };
  const agent = scriptedAgent({ planner: ({ write }) => write(drafts) });
  const dir = repository({ 'code.txt': 'mine' });
  const asked = await zeus().build({ ...milestoneIn(dir, agent), yes: false, draft: true, description: 'Add a' });
  expect(asked.canApply).toBe(false);
  const run = await zeus().answer(await zeus().answer(asked, 'use'), 'cancel');
  expect([run.status, run.canApply]).toEqual(['cancelled', true]);
  expect((await zeus().cli(['status', run.id])).stdout).toContain(`zeus apply ${run.id}`);
  expect((await zeus().cli(['apply', run.id])).exitCode).toBe(0);
  expect(Object.keys(drafts).map((name) => read(dir, name))).toEqual(Object.values(drafts));
});

test('where the plan is gone, nothing says that it is ticked or complete', async () => {
  const dir = repository(planned('- [ ] Write `a.txt`\n'));
  const agent = scriptedAgent({ implementer: (turn) => [rmSync(join(dir, 'milestone.md')), writeNamed(turn)][1] });
  const { id } = await zeus().build(milestoneIn(dir, agent));
  for (const text of [await zeus().report(id), (await zeus().cli(['status', id])).stdout]) {
    expect(text).toContain('milestone.md was not ticked');
    expect(text).not.toMatch(/are complete|What is done is ticked|and the ticks are/);
  }
});
