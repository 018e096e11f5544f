// The user's own agent, with what `zeus setup` has given it.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { gate, never, read } from '../support/sandbox.ts';
import { HOLLOW, shopWith, TAXED } from '../support/shop.ts';
import { ownZeus } from '../support/zeus.ts';
import { agentEnv } from './environments.ts';
import { scriptedModel, writing } from './model/server.ts';

const PROMPT = 'Add a tax of ten percent';
const REFUSAL = /the work is not done[\s\S]*src\/price.js:2: No test notices when tax/;

const running =
  (program, ...words) =>
  (options) =>
    execa(program, [...words, PROMPT], options);

/** `opencode run` ends at the first stop. Its own terminal has a server that stays, as this one does. */
async function servingOpenCode(options, hasPassed) {
  const server = execa('opencode', ['serve', '--port', '0'], { ...options, reject: false });
  onTestFinished(() => server.kill() && server);
  const url = await new Promise((resolve) =>
    createInterface(server.stdout).on('line', (line) => /http:/.test(line) && resolve(/http:\S+/.exec(line)[0])),
  );
  await running('opencode', 'run', '--attach', url)(options);
  await expect.poll(hasPassed, { interval: 2000 }).toBe(true);
}

const AGENTS = {
  claude: running('claude', '--allowedTools', 'Bash', '--settings', '{"enableAllProjectMcpServers":true}', '--print'),
  codex: running('codex', 'exec', '--dangerously-bypass-approvals-and-sandbox', '--dangerously-bypass-hook-trust'),
  gemini: running('gemini', '--yolo', '--model', 'gemini-2.5-flash', '--prompt'),
  opencode: servingOpenCode,
};

async function workWith(name, dir, script) {
  const model = await scriptedModel(script);
  const zeus = await (await ownZeus({ ...agentEnv(model.url), GEMINI_CLI_TRUST_WORKSPACE: 'true' })).serve();
  const trusted = `[projects.${JSON.stringify(dir)}]\ntrust_level = "trusted"\n`;
  appendFileSync(join(zeus.env.HOME, '.codex/config.toml'), trusted);
  expect((await zeus.cli(['setup', name, '--dir', dir, '--yes'])).exitCode).toBe(0);
  const results = async () => (await zeus.api('GET', '/runs')).body.runs.map(({ result }) => result).reverse();
  const hasPassed = async () => (await results()).includes('SUCCESS');
  await AGENTS[name]({ cwd: dir, env: zeus.env, extendEnv: false, stdin: 'ignore' }, hasPassed);
  return { requests: model.requests, results: await results() };
}

test.each(Object.keys(AGENTS))('%s is stopped at a hollow change, mends it, and is let through', async (name) => {
  const dir = shopWith({});
  const { requests, results } = await workWith(name, dir, ({ text, results: { length } }) => {
    if (length === 0) return writing(HOLLOW);
    return length === 1 && REFUSAL.test(text) ? writing(TAXED) : { say: 'Done.' };
  });
  expect([results, read(dir, 'src/price.js')]).toEqual([['PARTIAL', 'SUCCESS'], TAXED['src/price.js']]);
  expect(JSON.stringify(requests[0])).toMatch(/zeus-verify/);
  expect(JSON.stringify(requests)).toMatch(/mcp_+zeus|zeus_verify/);
});

test("after a takeover, the command that Zeus gives goes on with Claude Code's conversation", async () => {
  const written = gate();
  const model = await scriptedModel(({ text, results }) => {
    if (text.includes('It is me now')) return { say: 'Hello.' };
    return results.length === 0 ? writing(HOLLOW) : (written.open() ?? never());
  });
  const zeus = await (await ownZeus(agentEnv(model.url))).serve();
  const { id } = await zeus.start({ kind: 'change', dir: shopWith({}), description: PROMPT, agent: 'claude' });
  await written.opened;
  const { dir, command } = JSON.parse((await zeus.cli(['takeover', id, '--json'])).stdout);
  await execa('sh', ['-c', `${command} --print 'It is me now'`], {
    cwd: dir,
    env: zeus.env,
    extendEnv: false,
    stdin: 'ignore',
  });
  expect(model.requests.at(-1).text).toMatch(/ten percent[\s\S]*It is me now/);
});
