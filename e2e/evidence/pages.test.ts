import { expect, test } from 'vitest';
import { expectUsable, openPage, visit } from '../support/browser.ts';
import { planFiles, SITE, specOf } from '../support/projects.ts';
import { rehearsal } from '../support/rehearsal.ts';
import { read } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { ran, testRuns } from '../support/test-runs.ts';
import { sharedServer } from '../support/zeus.ts';

const zeus = sharedServer();

/** Notes behind a sign-in. `total.txt` is the expression of a line that is easily wrong while there are none. */
const SERVER = `const { readFileSync } = require('node:fs');
const notes = [];
require('node:http').createServer(({ url, method, headers }, response) => {
  const page = (body) => response.setHeader('content-type', 'text/html').end(
    '<!doctype html><html lang="en"><title>Notes</title><style>' + readFileSync('style.css') + '</style>' + body);
  const go = (location, more) => response.writeHead(303, { location, ...more }).end();
  if (url === '/in') return notes.push('First'), go('/notes', { 'set-cookie': 'user=1' });
  if (url === '/') return page('<h1>Welcome</h1><p>' + eval(String(readFileSync('total.txt'))) + '</p><form method="post" action="/in"><button>Sign in</button></form>');
  if (!headers.cookie) return go('/');
  if (url === '/notes') return page('<h1>Notes</h1><p>' + notes + '</p><script>fetch("/ping")</script>');
  if (url === '/notes/7' && notes.length < 2) return notes.push('Second'), page('<h1>Seen once</h1>');
  response.writeHead(url === '/ping' ? 200 : 404).end();
}).listen(process.env.PORT, '127.0.0.1');`;

const SPEC = `test('QA-01', async ({ page }) => {
  await page.route('**/ping', (route) => route.fulfill({ status: 503 }));
  await page.goto('/');
  expect(await page.getByRole('heading').textContent()).toBe('Welcome');
  await page.getByRole('button').click();
  await expect(page.getByText('First')).toBeVisible();
  await page.goto('/notes/7');
});`;

const SOUND = { 'style.css': 'body { font-family: sans-serif }', 'total.txt': 'notes.length' };
const NAN_WHILE_EMPTY = { 'total.txt': '"Average: " + notes.length / notes.length' };

/** What a visit of the home page finds while the app has no data. */
const visited = (...flaws) =>
  ran({ 'QA-01': 'passed' }, [{ path: '/', isEmpty: true, flaws, desktop: 'desktop.png', phone: 'phone.png' }]);
const NAN = { kind: 'text', detail: 'Average: NaN' };

/** With `visits`, it is a rehearsal in which the test runs find those. */
async function build(files, script, request = {}, visits?) {
  const agent = scriptedAgent({
    planner: ({ write }) => write(planFiles({ '01-site': {} }, ['QA-01 Notes'])),
    implementer: ({ write }) =>
      write({ 'package.json': {}, 'README.md': '`npm start`', 'server.js': SERVER, ...SOUND, ...files }),
    tester: ({ write }) => write(specOf([SPEC])),
    ...script,
  });
  const asked = { description: SITE, review: false, ...agent.request, ...request };
  const run = await (visits ? rehearsal.build(asked, testRuns(...visits)) : zeus().build(asked));
  return { run, agent };
}

test('pages are visited signed in and empty, their flaws are mended, and the gallery shows them', async () => {
  const given = [];
  const { run, agent } = await build(
    { ...NAN_WHILE_EMPTY, 'style.css': '' },
    {
      healer({ write, cwd }) {
        given.push(read(cwd, '.zeus/evidence/page-1-phone-0.png'));
        write({ 'total.txt': SOUND['total.txt'] });
      },
    },
  );

  expect(agent.turns('healer').map(({ prompt }) => prompt)).toEqual([
    expect.stringMatching(
      /### Broken\n- On \/, while the app has no data: .*Average: NaN\n\n### Blemishes\n- On \/, \/notes: .*default styles/,
    ),
  ]);
  expect(given).toEqual([expect.stringContaining('PNG')]);
  expect(run).toMatchObject({ result: 'SUCCESS', tests: { healerLoops: 0, scenarios: [{ faults: [] }] } });
  expect(run.visit).toMatchObject({
    pages: [
      { path: '/', empty: false, flaws: [{ kind: 'plain', broken: false }] },
      { path: '/notes', empty: false },
      { path: '/', empty: true },
    ],
    remarks: ["On /, /notes: It has only the browser's default styles."],
  });
  expect(await zeus().report(run.id)).toMatch(
    /^## Pages\n[^#]*page-2-phone-1.png[^#]*## What is left[^#]*default styles/m,
  );

  const page = await openPage();
  await visit(page, zeus(), `/runs/${run.id}`);
  const phone = page.getByRole('img', { name: '/notes at phone width' });
  await phone.scrollIntoViewIfNeeded();
  await expect.poll(() => phone.evaluate(({ naturalWidth }) => naturalWidth)).toBe(390);
  await expectUsable(page);
});

test('a page that stays broken rules out SUCCESS, and a healer that gives up is not asked again', async () => {
  const { run, agent } = await build(NAN_WHILE_EMPTY, {}, { language: 'ko' }, [visited(NAN)]);

  expect(run).toMatchObject({ result: 'PARTIAL', tests: { verdict: 'PASS' } });
  expect(agent.turns('healer')).toHaveLength(1);
  expect(rehearsal.report(run.id)).toContain('잘못된 값이 화면에 보입니다: Average: NaN');
});

test('a polish that breaks a page is rolled back, and a plain app that works is a SUCCESS', async () => {
  const healer = ({ write }) => write({ ...SOUND, ...NAN_WHILE_EMPTY });
  const { run } = await build({ 'style.css': '' }, { healer }, {}, [
    visited({ kind: 'plain', detail: '' }),
    visited(NAN),
  ]);

  expect([run.result, read(run.dir, 'total.txt')]).toEqual(['SUCCESS', SOUND['total.txt']]);
  expect(rehearsal.report(run.id)).toContain('| Repair of pages 1 | Mend the pages | rolled back |');
});

test('what the reviewer sees in the screenshots goes to the healer, and the pages are looked at again', async () => {
  const { run, agent } = await build(
    {},
    {
      reviewer({ purpose, cwd, prompt, verdict }) {
        const isDull = purpose === 'inspect' && !read(cwd, 'style.css').includes('yellow');
        if (purpose === 'inspect') expect(read(cwd, /\.zeus\S*desktop\S*\.png/.exec(prompt)[0])).toBe('desktop.png');
        verdict({ findings: isDull ? [{ severity: 'major', issue: 'The background is white', fix: 'Yellow' }] : [] });
      },
      healer: ({ write }) => write({ 'style.css': 'body { background: lightyellow }' }),
    },
    { review: true },
    [visited()],
  );

  const turns = agent.turns().slice(-4);
  expect(turns.map(({ purpose }) => purpose)).toEqual(['inspect', 'work', 'review', 'inspect']);
  expect(turns[1].prompt).toContain('- The background is white\nProposed fix: Yellow');
  expect(turns[3].prompt).toMatch(/What the last look found[\s\S]*The background is white/);
  expect(run.result).toBe('SUCCESS');
  expect(rehearsal.report(run.id)).not.toMatch(/The background is white|Not proved/);
});
