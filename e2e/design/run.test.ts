import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { execa } from 'execa';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { VERSION } from '../../lib/system/machine/installation.ts';
import { fileOf, SIGN_IN, styled } from '../support/designs.ts';
import { FRAME_PAGE, LINK, restFigma } from '../support/figma.ts';
import { rehearsal } from '../support/rehearsal.ts';
import { repository } from '../support/repositories.ts';
import { git, read } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { CLI, ownZeus } from '../support/zeus.ts';

const RED = styled(SIGN_IN, '#go { background: red }');

test('with Figma, only step 1 fetches again; a failed check, a broken page and a spent limit each lead back to the menu', async () => {
  const figma = await restFigma();
  const zeus = await (await ownZeus(figma.env)).serve();
  const first = FRAME_PAGE.replace('Sign in', 'Log in');
  const dir = repository({
    'web/login.html': first,
    'web/index.html': '',
    'web/zeus.config.json': { check: '! grep -s BROKEN *.html' },
    'web/docs/design-system.md': 'Buttons are blue.',
  });
  const steps = {
    'step2-1': ({ write }) => write({ 'login.html': 'BROKEN' }),
    'step1-1': ({ cwd }) => void git(cwd, 'rm', 'login.html'),
    'step1-2': ({ write }) => write({ 'login.html': FRAME_PAGE }),
  };
  const agent = scriptedAgent({
    designer(turn) {
      expect(readdirSync(join(turn.cwd, '.zeus/design'))).toEqual([
        'baseline.png',
        'diff.png',
        'page.png',
        'source.txt',
      ]);
      expect(turn.env.ZEUS_FIGMA_TOKEN).toBeUndefined();
      steps[turn.task](turn);
    },
  });
  let run = await zeus.build({
    kind: 'design',
    dir: join(dir, 'web'),
    baseline: LINK,
    route: 'login.html',
    maxIterations: 2,
    oversight: 'auto',
    ...agent.request,
  });
  expect(run).toMatchObject({
    status: 'waiting',
    design: { rules: ['docs/design-system.md'], iterations: [{ step: null }] },
  });

  run = await zeus.answer(run, '2', 'Mind the heading');
  expect(agent.turns()[1].prompt).toMatch(
    /Mind the heading.*<regions>.*"Log in".*Buttons are blue.*last attempt failed/s,
  );
  expect(run.decisions.at(-1).evidence[0].text).toContain("failed on the task's work");
  expect([run.design.iterations.length, figma.requests.length]).toEqual([1, 2]);

  run = await zeus.answer(run, '1');
  expect(run.design.iterations[1]).toMatchObject({ rates: null, problem: expect.stringContaining('status 404') });
  figma.limits.push('99999');
  run = await zeus.answer(run, '1');
  expect(agent.turns('designer').at(-1).prompt).toMatch(/stopped working.*404.*Build the page anew/s);
  expect(run.errors.at(-1).message).toMatch(/rate limit.*as it was last fetched/);
  expect([run.design.iterations[2].rates.domRate, figma.requests.length]).toEqual([100, 5]);

  const menu = run.decisions.at(-1);
  expect(menu.options.map(({ key, disabled }) => [key, Boolean(disabled)])).toEqual(
    [...'123YS'].map((key) => [key, key === '1']),
  );
  expect((await zeus.api('POST', `/decisions/${menu.id}`, { option: '1' })).status).toBe(400);
  expect((await zeus.api('POST', `/runs/${run.id}/iterations/7/restore`)).status).toBe(400);
  expect(await zeus.answer(run, '취소')).toMatchObject({ status: 'cancelled', applied: null });
  expect([read(dir, 'web/login.html'), git(dir, 'status', '--porcelain')]).toEqual([first, '']);

  const lost = await zeus.build({
    kind: 'design',
    dir: join(dir, 'web'),
    baseline: LINK,
    route: '/none',
    ...agent.request,
  });
  expect(lost).toMatchObject({
    result: 'FAILED',
    agentCalls: 0,
    shortfalls: [expect.stringMatching(/none answers with the status 404/)],
  });
  expect(figma.requests).toHaveLength(5);
});

test('in a terminal, with an image: step 3 says why it is off, and the menu takes a note, "back" and 완료', async () => {
  const agent = scriptedAgent({
    designer: ({ nth, task, write }) => write({ 'index.html': `<h1>${task} ${nth}</h1>` }),
  });
  const zeus = await ownZeus(agent.env);
  const dir = repository({ 'index.html': RED });
  const baseline = fileOf('design.webp', '');
  await sharp({ create: { width: 300, height: 200, channels: 3, background: 'white' } }).toFile(baseline);
  const command = `'${process.execPath}' '${CLI}' design --baseline '${baseline}'`;
  const terminal = execa('script', ['-qec', command, '/dev/null'], {
    cwd: dir,
    env: zeus.env,
    extendEnv: false,
    reject: false,
  });
  onTestFinished(() => void terminal.kill());
  let screen = '';
  terminal.stdout.on('data', (chunk) => {
    screen += chunk;
  });
  for (const [index, typed] of ['3', '2 더 크게', '1', 'back 1', '완료'].entries()) {
    await expect.poll(() => screen.split('J> ').length - 1).toBeGreaterThan(index);
    terminal.stdin.write(`${typed}\r`);
  }

  expect((await terminal).exitCode, screen).toBe(0);
  expect(screen).toMatch(
    /Pixels +[█░]{20} +\d+\.\d%.*60% for step 1.*\[3\] .*not available: an image has no elements.*\[Y\].*완료.*\[S\].*취소/s,
  );
  const told = agent.turns().map(({ role, prompt }) => `${role} ${prompt.includes('더 크게')}`);
  expect(told).toEqual(['designer true', 'reviewer true', 'designer false', 'reviewer false']);
  expect(read(dir, 'index.html')).toBe('<h1>step2-1 1</h1>');
});

test('an MCP client lists the tools, compares, formats a result, and takes a run to its end', async () => {
  const agent = scriptedAgent({ designer: ({ write }) => write({ 'index.html': SIGN_IN }) });
  const { env } = await ownZeus(agent.env);
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp'], env }));
  onTestFinished(() => client.close());
  const call = (name, given) => client.callTool({ name, arguments: given }, undefined, { timeout: 200_000 });
  const [baseline, dir] = [fileOf('design.html', SIGN_IN), repository({ 'index.html': RED })];

  expect(client.getServerVersion().version).toBe(VERSION);
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual([
    'compare_page',
    'format_step_result',
    'verify',
    'list_workflows',
    'start_run',
    'get_run',
    'answer_decision',
  ]);
  expect(await call('compare_page', { baseline, target: join(dir, 'index.html'), includeDiff: true })).toMatchObject({
    structuredContent: { differences: [{ name: '#go' }] },
    content: [{ text: expect.stringContaining('background: expected "#2563eb", actual "#ff0000"') }, { type: 'image' }],
  });
  expect(await call('compare_page', { baseline, target: '/none.png' })).toMatchObject({ isError: true });

  const format = async (successRate) =>
    (
      await call('format_step_result', {
        successRate,
        iteration: 2,
        targetRate: 70,
        maxIterations: 5,
        previousRates: [35.5],
      })
    ).content[0].text.split('\n\n');
  const [low, high] = [await format(40), await format(99)];
  expect(low[0]).toBe('Iteration 2 of 5\n████████░░░░░░░░░░░░  40.0%  (reference: 70%)\n35.5% → 40.0% (+4.5)');
  expect(low[1]).toBe(high[1]);
  expect(low[1].match(/\[.\]/g)).toEqual(['[1]', '[2]', '[3]', '[Y]', '[S]']);
  expect((await call('format_step_result', { successRate: 101, iteration: 1 })).isError).toBe(true);

  let run = (await call('start_run', { kind: 'design', dir, baseline })).structuredContent;
  async function settle() {
    do run = (await call('get_run', { id: run.id, waitSeconds: 30 })).structuredContent;
    while (!run.settled);
  }
  for (const option of ['3', 'y']) {
    await settle();
    await call('answer_decision', { decision: run.decisions.at(-1).id, option });
  }
  await settle();
  expect(run).toMatchObject({ result: 'SUCCESS', tasks: [{ key: 'step3-1' }], applied: { ok: true } });
  expect(agent.turns()[0].prompt).toMatch(/<differences>\n1. different: #go \(button\).*expected "#2563eb"/);
});

test('without a terminal the menu exits with 4, commands answer it, and another database leaves the run alone', async () => {
  const agent = scriptedAgent({ designer: ({ write }) => write({ 'index.html': SIGN_IN }) });
  const [zeus, other] = [await (await ownZeus(agent.env)).serve(), await ownZeus(agent.env)];
  const dir = repository({ 'index.html': RED });
  const started = await zeus.cli(['design', '--dir', dir, '--baseline', fileOf('design.html', SIGN_IN), '--json']);
  const { id } = JSON.parse(started.stdout);
  expect(started.exitCode).toBe(4);
  expect((await other.cli(['design', '--dir', dir])).stderr).toContain(`whose data folder is ${zeus.home}`);
  await zeus.kill('SIGTERM');
  expect((await other.cli(['design', '--dir', dir])).stderr).toMatch(/does not know.*zeus\/design.*--fresh/);
  await zeus.serve();
  expect((await zeus.cli(['answer', id, '4'])).stderr).toContain('"4" is not an option');
  expect((await zeus.api('POST', '/baselines?name=a.png', 'x'.repeat(25 * 1024 * 1024 + 1))).status).toBe(413);

  await zeus.cli(['answer', id, '완료']);
  expect(await zeus.settled(id)).toMatchObject({ result: 'SUCCESS', agentCalls: 0, shortfalls: [] });
  expect((await zeus.cli(['back', id, '0'])).stderr).toContain('already finished');
});

test('an empty file is refused as a baseline', async () => {
  const zeus = await (await ownZeus()).serve();
  const { baseline } = (await zeus.api('POST', '/baselines?name=empty.png', '')).body;
  const request = {
    kind: 'design',
    dir: repository({ 'index.html': SIGN_IN }),
    baseline,
    ...scriptedAgent({}).request,
  };
  expect(await zeus.api('POST', '/runs', request)).toMatchObject({ status: 422, body: { code: 'not_an_image' } });
});

test('a step that changed nothing spoils no accepted page, and no check is said to pass where there is none', async () => {
  const dir = repository({ 'index.html': '<h1>Old</h1>' });
  const agent = scriptedAgent({
    designer: ({ task, write }) => write(task === 'step2-2' ? { 'index.html': SIGN_IN } : {}),
  });
  const request = { kind: 'design', dir, baseline: fileOf('design.html', SIGN_IN), ...agent.request };
  let run = await rehearsal.build(request);
  for (const option of ['2', '2', 'Y']) run = await rehearsal.answer(run, option);
  expect(run).toMatchObject({
    result: 'SUCCESS',
    headline: 'You accepted the page. The project has no checks that Zeus could run.',
    tasks: [{ status: 'failed' }, { status: 'completed' }],
    tests: { total: 0 },
  });
});
