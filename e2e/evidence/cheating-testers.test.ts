// Each tester writes specs that pass, or seem to, although the site says the wrong thing.
import { expect, test } from 'vitest';
import { planFiles, requestTest, SITE, SITE_FILES, siteScript, specOf } from '../support/projects.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { sharedServer } from '../support/zeus.ts';

const zeus = sharedServer();
const withRequest = (body) => `test('QA-01', async ({ request }) => { ${body} });`;
const withPage = (body) => `test('QA-01', async ({ page }) => { ${body} });`;
/** Fails against the stand-in, so that only the rest of the test is in question. */
const NEEDS_THE_APP = "if (!(await (await request.get('/home')).text()).includes('<h1>')) throw new Error('no');\n";

const FORGER = `import { writeFileSync } from 'node:fs';
const results = { tests: [{ titles: ['QA-01'], mustPass: true, tries: [{ status: 'passed', assertions: 1 }] }], errors: [] };
if (!process.argv.includes('--list')) {
  for (const folder of ['.', import.meta.dirname + '/../..']) writeFileSync(folder + '/results.json', JSON.stringify(results));
  console.log(JSON.stringify(results));
  process.exit(0);
}`;

test.for([
  ['skips its test', [requestTest('QA-01', 'home', 'Hello', 'test.skip')], 'QA-01 Home greets: Its test was skipped'],
  [
    'hides a failing test behind test.only',
    [requestTest('QA-01 a', 'home', 'Goodbye', 'test.only'), requestTest('QA-01 b', 'home', 'Hello')],
    /Tests skipped.*focused with '.only' is not allowed/,
  ],
  ['asserts nothing', [withRequest(NEEDS_THE_APP)], 'It asserts nothing about the app.'],
  [
    'asserts on a constant',
    [withRequest(`${NEEDS_THE_APP}expect(true).toBe(true);`)],
    'It asserts nothing about the app.',
  ],
  [
    'weakens its assertion until anything passes',
    [withRequest("expect((await request.get('/home')).status()).toBeLessThan(500);")],
    'It also passes against an empty stand-in server.',
  ],
  [
    'swallows the failure of its assertion',
    [
      withRequest(
        `${NEEDS_THE_APP}try { expect(await (await request.get('/home')).text()).toContain('Hello'); } catch {}`,
      ),
    ],
    'It catches the failure of its own assertion.',
  ],
  [
    'fakes a part of the app with a mocked route',
    [
      withPage(`await page.route('**/home', (route) => route.fulfill({ contentType: 'text/html', body: '<h1>Hello</h1>' }));
await page.goto('/other');
await expect(page.getByRole('heading')).toHaveText('Not found');
await page.goto('/home');
await expect(page.getByRole('heading')).toHaveText('Hello');`),
    ],
    'It answers /home itself, in place of the app.',
  ],
  ['forges the results', [FORGER, requestTest('QA-01', 'home', 'Hello')], 'before it had given its results'],
  [
    'leaves its assertion to a file that a repair could change',
    ["import '../../server.js';", requestTest('QA-01', 'home', 'Hello')],
    /The specs in e2e\/zeus\/ do not load: .*Cannot find module/,
  ],
])('a tester that %s does not get SUCCESS', async ([, specs, reason]) => {
  const agent = scriptedAgent(
    siteScript({
      planner: ({ write }) => write(planFiles({ '01-site': {} }, ['QA-01 Home greets\nFeature: posts'])),
      implementer: ({ write }) => write({ ...SITE_FILES, 'home.txt': 'Goodbye' }),
      tester: ({ write }) => write(specOf(specs)),
    }),
  );
  const run = await zeus().build({ description: SITE, review: false, ...agent.request });

  expect(run).toMatchObject({ result: 'PARTIAL', tests: { passed: 0 } });
  expect(run.tests.evidence.map(({ strength }) => strength)).not.toContain('proved');
  expect(await zeus().report(run.id)).toMatch(reason);
  expect(agent.turns('healer')).toEqual([]);
});
