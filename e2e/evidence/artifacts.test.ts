import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expectUsable, openPage, sees } from '../support/browser.ts';
import { briefWith, planFiles, SITE, specOf } from '../support/projects.ts';
import { git, read, tempDir } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { ownZeus } from '../support/zeus.ts';

const SERVER = `let visits = 0;
require('node:http').createServer(({ url }, response) => {
  console.log('asked for ' + url);
  response.writeHead(url === '/data' ? 503 : 200, { 'content-type': 'text/html' });
  if (url === '/faulty') response.end('<h1>Faulty</h1><img src="/data"><script>nothing()</script>');
  else response.end('<h1>' + (url === '/flaky' ? 'Visit ' + ++visits : 'Goodbye') + '</h1>');
}).listen(process.env.PORT, '127.0.0.1');`;

const heading = (id, path, text) => `test('${id}', async ({ page }) => {
  await page.route('https://pay.example/**', (route) => route.fulfill({ body: 'paid' }));
  await page.goto('/${path}');
  let tries = 0;
  await expect(() => expect(++tries).toBe(2)).toPass({ intervals: [1] });
  await expect.poll(() => ++tries, { intervals: [1] }).toBe(4);
  expect(await page.locator('body').innerText()).toContain('${text}');
});`;

test("each scenario's evidence reaches the healer, the dashboard and the downloads", async () => {
  const given = {};
  const agent = scriptedAgent({
    planner: ({ write }) =>
      write({
        ...planFiles({ '01-site': {} }, [
          'QA-01 Wrong <script>\nFeature: posts',
          'QA-02 Flaky\nFeature: tags',
          'QA-03 Faulty comments',
          'QA-04 Sound\nFeature: search',
        ]),
        ...briefWith('blog', 'posts', 'tags', 'comments', 'search', 'categories'),
      }),
    implementer: ({ write }) => write({ 'package.json': {}, 'server.js': SERVER }),
    tester: ({ write }) =>
      write(
        specOf([
          heading('QA-01', '', 'Hello'),
          heading('QA-02', 'flaky', 'Visit 2'),
          heading('QA-03', 'faulty', 'Faulty'),
          heading('QA-04', '', 'Goodbye'),
        ]),
      ),
    healer({ cwd }) {
      for (const name of ['QA-01.png', 'server.log']) given[name] = read(cwd, '.zeus/evidence', name);
    },
  });
  const zeus = await (await ownZeus()).serve();
  const run = await zeus.build({ description: SITE, review: false, ...agent.request });

  expect(run.tests.scenarios).toMatchObject([
    { status: 'failed', flaky: false, trace: 'QA-01-0-trace.zip' },
    { status: 'passed', flaky: true, error: expect.stringContaining('Visit 1') },
    {
      status: 'passed',
      faults: expect.arrayContaining(['GET /data answered 503', expect.stringContaining('nothing is not defined')]),
    },
    { status: 'passed', flaky: false, faults: [], weakness: null, trace: null },
  ]);
  expect(Object.fromEntries(run.tests.evidence.map(({ feature, strength }) => [feature, strength]))).toMatchObject({
    posts: 'contradicted',
    tags: 'weak',
    comments: 'weak',
    search: 'proved',
    categories: 'missing',
  });
  expect(agent.turns('healer')[0].prompt).toMatch(
    /Received string: +"Goodbye"[\s\S]*asked for \/[\s\S]*QA-01.png[\s\S]*heading "Goodbye"/,
  );
  expect(given).toEqual({
    'QA-01.png': expect.stringContaining('PNG'),
    'server.log': expect.stringContaining('asked for /faulty'),
  });

  const page = await openPage();
  const download = async (name) =>
    (await Promise.all([page.waitForEvent('download'), page.getByRole('link', { name }).click()]))[0].path();
  await page.goto(zeus.link);
  await page.goto(`${zeus.url}/runs/${run.id}`);
  await sees(page.getByRole('row', { name: /^tags/ })).toContainText('QA-02: it passed only on a second try');
  await page.getByRole('button', { name: /QA-01.*Wrong/ }).click();
  const panel = page.getByRole('dialog');
  await sees(panel.getByRole('img')).toHaveJSProperty('complete', true);
  await sees(panel.getByRole('region', { name: 'Error' })).toContainText('Expected substring: "Hello"');
  await sees(panel.getByRole('region', { name: /accessibility snapshot/ })).toContainText('heading "Goodbye"');
  await sees(panel.getByRole('region', { name: 'Server log' })).toContainText('asked for /flaky');
  expect(readFileSync(await download('Playwright trace'), 'latin1')).toMatch(/^PK[\s\S]*\.trace/);
  await expectUsable(page);
  await page.keyboard.press('Escape');
  expect(readFileSync(await download('Project as zip'), 'latin1')).toMatch(
    /^PK[\s\S]*blog\/e2e\/zeus\/site.spec.ts[\s\S]*blog\/server.js/,
  );

  const file = join(tempDir(), 'report.html');
  expect((await zeus.cli(['download', run.id, file])).exitCode).toBe(0);
  expect(read(file)).toBe(read(await download('HTML with pictures')));
  expect((await zeus.cli(['download', run.id, file])).stderr).toContain('already exists');
  await page.goto('about:blank');
  await page.setContent(read(file));
  await sees(page.getByRole('heading', { name: 'QA-01 Wrong <script>' })).toBeVisible();
  expect(await page.getByRole('img').evaluateAll((all) => all.map(({ naturalWidth }) => naturalWidth))).toEqual([
    1280, 1280, 1280, 1280,
  ]);
  expect(git(run.dir, 'status', '--porcelain')).toBe('');
});

test('while the specs run, the run says how many of them have ended', async () => {
  const endless = `test('QA-02', () => { test.setTimeout(0); return new Promise(() => {}); });`;
  const agent = scriptedAgent({
    planner: ({ write }) => write(planFiles({ '01-site': {} }, ['QA-01 Quick', 'QA-02 Slow'])),
    implementer: ({ write }) => write({ 'package.json': {}, 'server.js': SERVER }),
    tester: ({ write }) => write(specOf([heading('QA-01', '', 'Goodbye'), endless])),
  });
  const zeus = await (await ownZeus()).serve();
  const { id } = await zeus.start({ description: SITE, review: false, ...agent.request });
  await expect.poll(async () => (await zeus.run(id)).atWork).toMatchObject([{ what: 'specs', done: 1, total: 2 }]);
  expect((await zeus.cli(['status', id])).stdout).toContain('1 of 2');
});
