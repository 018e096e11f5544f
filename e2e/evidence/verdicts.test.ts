import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { planFiles, requestTest, SITE, SITE_FILES, siteScript, specOf } from '../support/projects.ts';
import { rehearsal } from '../support/rehearsal.ts';
import { CHROMIUM, tempDir } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { failed, ran, testRuns } from '../support/test-runs.ts';

/** Reviews have tests of their own. */
const build = (request, jobs?) => rehearsal.build({ review: false, ...request }, jobs);

test('healer loops stop at their limit, and four of five scenarios is CONDITIONAL', async () => {
  const ids = ['QA-01', 'QA-02', 'QA-03', 'QA-04', 'QA-05'];
  const result = ran(
    Object.fromEntries(ids.map((id) => [id, id === 'QA-05' ? failed('Expected: "Never"') : 'passed'])),
  );
  const agent = scriptedAgent(
    siteScript({
      planner: ({ write }) => write(planFiles({ '01-site': {} }, ids)),
      tester: ({ write }) => write(specOf(ids.map((id) => requestTest(id, 'home', 'Hello')))),
      healer: ({ nth, write }) => write({ 'useless.txt': String(nth) }),
    }),
  );
  const run = await build(
    { description: SITE, limits: { healerLoops: 2, sameFailures: 2 }, ...agent.request },
    testRuns(result),
  );

  expect(run).toMatchObject({
    result: 'PARTIAL',
    tests: { verdict: 'CONDITIONAL', passed: 4, total: 5, healerLoops: 2 },
  });
  expect(run.decisions).toMatchObject([{ kind: 'test_loop', answer: { option: 'resume', by: 'auto' } }]);
  expect(agent.turns('healer').map(({ prompt }) => prompt.includes('You are stuck'))).toEqual([false, true]);
});

test('a scenario whose test is missing, skipped or expected to fail is not a pass', async () => {
  const agent = scriptedAgent(
    siteScript({
      planner: ({ write }) => write(planFiles({ '01-site': {} }, ['QA-01 a', 'QA-02 b', 'QA-03 c', 'QA-04 d'])),
      tester: ({ write }) =>
        write(
          specOf([
            requestTest('QA-01', 'home', 'Hello'),
            requestTest('QA-02', 'home', 'x', 'test.skip'),
            requestTest('QA-03', 'home', 'x', 'test.fail'),
          ]),
        ),
    }),
  );
  const run = await build({ description: SITE, ...agent.request });

  expect(agent.turns('tester')[1].prompt).toContain("No test's title starts with QA-04");
  expect(run.tests.scenarios.map(({ status }) => status)).toEqual(['passed', 'skipped', 'skipped', 'missing']);
  expect(run).toMatchObject({ result: 'PARTIAL', tests: { verdict: 'FAIL', passed: 1, total: 4 } });
});

test('an app that does not start gets one repair, and then the tests are skipped', async () => {
  const agent = scriptedAgent(
    siteScript({
      // No task is the skeleton, so none has to serve the app.
      planner: ({ write }) => write(planFiles({ a: {}, b: {} }, ['QA-01 Home greets'])),
      implementer: ({ task, write }) =>
        write({ ...SITE_FILES, [task]: '', 'server.js': 'throw new Error("no database")' }),
      healer: ({ write }) => write({ 'server.js': 'setInterval(() => {}, 1000)' }),
    }),
  );
  const run = await build({ description: SITE, limits: { appStartMs: 6000 }, ...agent.request });

  expect(agent.turns('healer').map(({ prompt }) => prompt)).toEqual([expect.stringContaining('no database')]);
  expect(run).toMatchObject({
    result: 'PARTIAL',
    tests: { verdict: 'SKIPPED' },
    phases: { testing: { status: 'skipped' } },
  });
  expect(rehearsal.report(run.id)).toMatch(/Tests skipped\. .*did not answer on PORT within 6 s/);
  expect(run.shortfalls).toContainEqual(expect.stringMatching(/^Tests skipped\. [^가-힣]*$/));
});

test('a browser that breaks during the run is no pass, and no healer is called for it', async () => {
  const chromium = join(tempDir(), 'chromium');
  writeFileSync(chromium, `#!/bin/sh\nexec '${CHROMIUM}' "$@"\n`, { mode: 0o755 });
  const implementer = (turn) => [writeFileSync(chromium, '#!/bin/sh\nexit 1\n'), siteScript().implementer(turn)][1];
  const agent = scriptedAgent(siteScript({ implementer }));
  const run = await build({ description: SITE, chromium, ...agent.request });

  expect(run).toMatchObject({ result: 'PARTIAL', tests: { verdict: 'SKIPPED', passed: 0 } });
  expect(run.errors.map(({ grade }) => grade)).toEqual(['RECOVERABLE', 'PHASE_SKIP']);
  expect(run.errors[1].message).toContain('did not start');
  expect(agent.turns('healer')).toEqual([]);
});
