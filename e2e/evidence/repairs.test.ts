import { expect, test } from 'vitest';
import { briefWith, planFiles, requestTest, SITE, SITE_FILES, siteScript, specOf } from '../support/projects.ts';
import { rehearsal } from '../support/rehearsal.ts';
import { read } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { failed, noStart, ran, testRuns, weak } from '../support/test-runs.ts';

const requestOf = (agent, more = {}) => ({ description: SITE, review: false, ...agent.request, ...more });
const rehearse = (agent, results, more?) => rehearsal.build(requestOf(agent, more), testRuns(...results));
const ofAbout = (outcome) => ran({ 'QA-01': 'passed', 'QA-02': outcome });
const HOME_PASSES = ran({ 'QA-01': 'passed' });
const specs = (home, about) => specOf([requestTest('QA-01', 'home', home), requestTest('QA-02', 'about', about)]);
const twoPages = (about, script) =>
  scriptedAgent(
    siteScript({
      planner: ({ write }) => write(planFiles({ '01-site': {} }, ['QA-01 Home', 'QA-02 About'])),
      implementer: ({ write }) => write({ ...SITE_FILES, 'home.txt': 'Hello', 'about.txt': about }),
      tester: ({ write }) => write(specs('Hello', 'Us')),
      ...script,
    }),
  );

test("a healer's repair is reviewed like any code, and a major finding in it is mended before it lands", async () => {
  const agent = scriptedAgent(
    siteScript({
      implementer: ({ write }) => write({ ...SITE_FILES, 'home.txt': 'Goodbye' }),
      tester: ({ write }) => write(specOf([requestTest('QA-01 greets', 'home', 'Hello')])),
      healer: ({ nth, write }) => write({ 'home.txt': 'Hello', 'how.txt': nth === 1 ? 'a hack' : 'the cause' }),
      reviewer: ({ prompt, verdict }) =>
        verdict({ findings: prompt.includes('+a hack') ? [{ severity: 'major', issue: 'It is a hack' }] : [] }),
    }),
  );
  const run = await rehearse(agent, [ran({ 'QA-01': 'failed' }), HOME_PASSES], { review: true });

  const roles = agent.turns().map(({ role }) => role);
  expect(roles.slice(4).join(' ')).toBe('tester reviewer architect healer reviewer healer reviewer');
  expect([run.result, read(run.dir, 'how.txt')]).toEqual(['SUCCESS', 'the cause']);
});

test('a repair that breaks a passing scenario is rolled back, and the next healer is told', async () => {
  const agent = twoPages('Them', {
    healer: ({ nth, write }) => write({ 'about.txt': 'Us', ...(nth === 1 && { 'home.txt': 'Broken' }) }),
  });
  const broken = ran({ 'QA-01': 'failed', 'QA-02': 'passed' });
  const run = await rehearse(agent, [ofAbout('failed'), broken, ofAbout('passed')]);

  expect(run).toMatchObject({ result: 'SUCCESS', tests: { healerLoops: 2, changes: [{ task: '@heal-1' }] } });
  expect(agent.turns('healer')[1].prompt).toContain(
    'An earlier repair was rolled back\nIt broke QA-01, which had passed.',
  );
  expect(read(run.dir, 'home.txt')).toBe('Hello');
  expect(rehearsal.report(run.id)).toContain('| Repair 1 | Repair QA-02 | rolled back |');
});

test('a last repair that keeps the app from starting is rolled back, and the earlier results stand', async () => {
  const agent = twoPages('Them', { healer: ({ write }) => write({ 'server.js': 'throw 1' }) });
  const run = await rehearse(agent, [ofAbout('failed'), noStart('It exited.')], { limits: { healerLoops: 1 } });

  expect(run).toMatchObject({ result: 'PARTIAL', tests: { verdict: 'FAIL', passed: 1, total: 2 } });
  expect(read(run.dir, 'server.js')).toBe(SITE_FILES['server.js']);
});

test('a spec that the architect rules wrong goes to the tester, and the report shows the diff', async () => {
  const agent = twoPages('Us', {
    tester: ({ nth, write }) => write(specs('Hello', nth === 1 ? 'Typo' : 'Us')),
    architect: ({ verdict }) => verdict({ verdict: 'NEEDS_REVISION', fault: 'test', notes: 'It has a typo.' }),
  });
  const run = await rehearse(agent, [ofAbout(failed('Expected: "<h1>Typo</h1>"')), ofAbout('passed')]);

  expect(run.result).toBe('SUCCESS');
  expect(agent.turns().map(({ role }) => role)).toEqual(['planner', 'implementer', 'tester', 'architect', 'tester']);
  expect(agent.turns('tester')[1].prompt).toMatch(
    /tests of QA-02 are wrong[\s\S]*Expected: "<h1>Typo[\s\S]*It has a typo/,
  );
  expect(rehearsal.report(run.id)).toMatch(/ruled that the test was wrong. It has a typo.[\s\S]*\n-.*Typo.*\n\+.*Us/);
});

test('a test that passes against the stand-in goes back to the tester, and counts once it is rewritten', async () => {
  const weak = "test('QA-01', async ({ request }) => expect(await request.get('/home')).toBeOK());";
  const agent = scriptedAgent(
    siteScript({
      tester: ({ nth, write }) => write(specOf([nth === 1 ? weak : requestTest('QA-01', 'home', 'Hello')])),
    }),
  );
  const run = await rehearsal.build(requestOf(agent));

  expect(run).toMatchObject({
    result: 'SUCCESS',
    tests: { healerLoops: 0, changes: [{ task: '@tests-2', ruling: null }] },
  });
  expect(agent.turns('tester')[1].prompt).toContain('It also passes against an empty stand-in server.');
});

test("a tester that eases another scenario's failing test on the way is rolled back", async () => {
  const first = specOf(["test('QA-01', () => {});", requestTest('QA-02', 'about', 'Us')]);
  const agent = twoPages('Them', { tester: ({ nth, write }) => write(nth === 1 ? first : specs('Hello', 'Them')) });
  const results = [ran({ 'QA-01': weak('It asserts nothing.'), 'QA-02': 'failed' }), ofAbout('passed')];
  const run = await rehearse(agent, results);

  expect(run.tests.scenarios.map(({ status }) => status)).toEqual(['weak', 'failed']);
  expect(rehearsal.report(run.id)).toContain(
    'It changed the failing test of QA-02, which the architect had not ruled wrong.',
  );
});

test('a feature that the user named goes back to the planner once, and without a scenario rules out SUCCESS', async () => {
  const agent = scriptedAgent(
    siteScript({
      planner: ({ write }) =>
        write({
          ...planFiles({ '01-site': {} }, ['QA-01 Home\n- **기능:** comments']),
          ...briefWith('blog', 'comments', 'tags'),
        }),
      tester: ({ write }) => write(specOf([requestTest('QA-01', 'home', 'Hello')])),
    }),
  );
  const run = await rehearse(agent, [HOME_PASSES]);

  expect(agent.turns('planner')[1].prompt).toContain('No scenario has the line "Feature: tags".');
  expect(run).toMatchObject({ result: 'PARTIAL', shortfalls: ['You asked for tags, and no scenario tests that.'] });
  expect(rehearsal.report(run.id)).toContain(
    '| comments | proved | QA-01 |  |\n| tags | missing |  | no scenario names it |',
  );
});
