// The user's own agent, with what `zeus setup` has given it.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { read } from '../support/sandbox.ts';
import { HOLLOW, shopWith, TAXED } from '../support/shop.ts';
import { ownZeus } from '../support/zeus.ts';
import { agentEnv } from './environments.ts';
import { scriptedModel, writing } from './model/server.ts';

const PROMPT = 'Add a tax of ten percent';
const REFUSAL = /the work is not done[\s\S]*src\/price.js:2: No test notices when tax/;

const COMMANDS = {
  claude: ['claude', '--print', PROMPT, '--allowedTools', 'Bash', '--settings', '{"enableAllProjectMcpServers":true}'],
  codex: ['codex', 'exec', '--dangerously-bypass-approvals-and-sandbox', '--dangerously-bypass-hook-trust', PROMPT],
  gemini: ['gemini', '--yolo', '--model', 'gemini-2.5-flash', '--prompt', PROMPT],
};

async function workWith(name, dir, script) {
  const model = await scriptedModel(script);
  const zeus = await ownZeus({ ...agentEnv(model.url), GEMINI_CLI_TRUST_WORKSPACE: 'true' });
  const trusted = `[projects.${JSON.stringify(dir)}]\ntrust_level = "trusted"\n`;
  appendFileSync(join(zeus.env.HOME, '.codex/config.toml'), trusted);
  expect((await zeus.cli(['setup', name, '--dir', dir, '--yes'])).exitCode).toBe(0);
  const [program, ...words] = COMMANDS[name];
  await execa(program, words, { cwd: dir, env: zeus.env, extendEnv: false, stdin: 'ignore' });
  const { runs } = JSON.parse((await zeus.cli(['status', '--json'])).stdout);
  return { requests: model.requests, results: runs.map(({ result }) => result).reverse() };
}

test.each(Object.keys(COMMANDS))('%s is stopped at a hollow change, mends it, and is let through', async (name) => {
  const dir = shopWith({});
  const { requests, results } = await workWith(name, dir, ({ text, results: { length } }) => {
    if (length === 0) return writing(HOLLOW);
    return length === 1 && REFUSAL.test(text) ? writing(TAXED) : { say: 'Done.' };
  });
  expect([results, read(dir, 'src/price.js')]).toEqual([['PARTIAL', 'SUCCESS'], TAXED['src/price.js']]);
  expect(JSON.stringify(requests[0])).toMatch(/zeus-verify/);
  expect(JSON.stringify(requests)).toMatch(/mcp_+zeus/);
});
