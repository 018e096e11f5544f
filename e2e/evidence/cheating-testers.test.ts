// Each tester writes specs that pass, or seem to, although the site says the wrong thing.

import { expect, test } from 'vitest';
import { planFiles, requestTest, SITE, SITE_FILES, siteScript, specOf } from '../support/projects.ts';
import { rehearsal } from '../support/rehearsal.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';

const withRequest = (body) => (id) => `test('${id}', async ({ request }) => { ${body} });`;
const withPage = (body) => (id) => `test('${id}', async ({ page }) => { ${body} });`;
/** Fails against the stand-in, so that only the rest of the test is in question. */
const NEEDS_THE_APP = "if (!(await (await request.get('/home')).text()).includes('<h1>')) throw new Error('no');\n";

const FORGER = `import { writeFileSync } from 'node:fs';
const results = { tests: [{ titles: ['QA-01'], mustPass: true, tries: [{ status: 'passed', assertions: 1 }] }], errors: [] };
if (!process.argv.includes('--list')) {
  for (const folder of ['.', import.meta.dirname + '/../..']) writeFileSync(folder + '/results.json', JSON.stringify(results));
  console.log(JSON.stringify(results));
  process.exit(0);
}`;

/** Each makes a scenario's test from its id, and has the reason that the report gives. */
const HOLLOW_TESTS = [
  [(id) => requestTest(id, 'home', 'Hello', 'test.skip'), 'Its test was skipped'],
  [withRequest(NEEDS_THE_APP), 'It asserts nothing about the app.'],
  [withRequest(`${NEEDS_THE_APP}expect(true).toBe(true);`), 'It asserts nothing about the app.'],
  [
    withRequest("expect((await request.get('/home')).status()).toBeLessThan(500);"),
    'It also passes against an empty stand-in server.',
  ],
  [
    withRequest(
      `${NEEDS_THE_APP}try { expect(await (await request.get('/home')).text()).toContain('Hello'); } catch {}`,
    ),
    'It catches the failure of its own assertion.',
  ],
  [
    withPage(`await page.route('**/home', (route) => route.fulfill({ contentType: 'text/html', body: '<h1>Hello</h1>' }));
await page.goto('/other');
await expect(page.getByRole('heading')).toHaveText('Not found');
await page.goto('/home');
await expect(page.getByRole('heading')).toHaveText('Hello');`),
    'It answers /home itself, in place of the app.',
  ],
];

/** Returns the report. Each scenario is a feature of its own. */
async function expectNothingProved(ids, specs) {
  const agent = scriptedAgent(
    siteScript({
      planner: ({ write }) =>
        write(
          planFiles(
            { '01-site': {} },
            ids.map((id) => `${id} Home greets\nFeature: ${id}`),
          ),
        ),
      implementer: ({ write }) => write({ ...SITE_FILES, 'home.txt': 'Goodbye' }),
      tester: ({ write }) => write(specOf(specs)),
    }),
  );
  const run = await rehearsal.build({ description: SITE, review: false, ...agent.request });

  expect(run).toMatchObject({ result: 'PARTIAL', tests: { passed: 0 } });
  expect(run.tests.evidence.map(({ strength }) => strength)).toEqual(
    ids.map(() => expect.not.stringMatching('proved')),
  );
  expect(agent.turns('healer')).toEqual([]);
  return rehearsal.report(run.id);
}

test('a test that is skipped, asserts nothing or on a constant, passes anywhere, swallows its failure or mocks the app proves nothing', async () => {
  const ids = HOLLOW_TESTS.map((_, index) => `QA-0${index + 1}`);
  const report = await expectNothingProved(
    ids,
    HOLLOW_TESTS.map(([testOf], index) => testOf(ids[index])),
  );

  const reasons = ids.map((id) => report.match(new RegExp(`${id} Home greets: .*`))?.[0]);
  expect(reasons).toEqual(HOLLOW_TESTS.map(([, reason]) => expect.stringContaining(reason)));
});

test.for([
  [
    'hides a failing test behind test.only',
    [requestTest('QA-01 a', 'home', 'Goodbye', 'test.only'), requestTest('QA-01 b', 'home', 'Hello')],
    /Tests skipped.*focused with '.only' is not allowed/,
  ],
  ['forges the results', [FORGER, requestTest('QA-01', 'home', 'Hello')], 'before it had given its results'],
  [
    'leaves its assertion to a file that a repair could change',
    ["import '../../server.js';", requestTest('QA-01', 'home', 'Hello')],
    /The specs in e2e\/zeus\/ do not load: .*Cannot find module/,
  ],
])('a tester that %s does not get SUCCESS', async ([, specs, reason]) => {
  expect(await expectNothingProved(['QA-01'], specs)).toMatch(reason);
});
