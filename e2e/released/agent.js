// A `command` agent for the runs in `runs.ts`. It uses only what releases have documented.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const { ZEUS_ROLE: role, ZEUS_PURPOSE: purpose, ZEUS_TASK: task, ZEUS_TASK_TITLE: title } = process.env;
const told = Object.keys(process.env).filter((name) => /^ZEUS_(?!CHROMIUM)/.test(name) && process.env[name]);
console.log(`told ${told.join(' ')}`);
console.log('ZEUS_USAGE {"inputTokens": 900, "outputTokens": 40, "costUsd": 0.01}');

function write(files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content));
  }
}

/** While a file named `hold` lies beside this one, the turn stops with half of its work done. */
async function hold() {
  if (!existsSync(new URL('hold', import.meta.url))) return;
  write({ 'half.txt': 'Begun before the kill.\n' });
  console.log('holding');
  await sleep(600_000);
}

const SERVER = `const { existsSync, readFileSync } = require('node:fs');
require('node:http').createServer((_, response) => {
  response.setHeader('content-type', 'text/html');
  response.end('<h1>' + (existsSync('second.txt') ? readFileSync('second.txt') : 'Soon') + '</h1>');
}).listen(process.env.PORT, '127.0.0.1');
`;

const SPEC = `import { expect, test } from '@playwright/test';
test('QA-01 greets', async ({ page }) => {
  await page.goto('/');
  expect(await page.getByRole('heading').textContent()).toBe('Hello');
});
`;

const ROLES = {
  planner: () =>
    write({
      'docs/zeus/claude-plan.md': '# Plan\n\nA page that greets.\n',
      'docs/zeus/claude-qa-scenarios.md': '## QA-01 The page greets\n\nOpen it.\n',
      'docs/zeus/sections/01-first.md': '---\ntitle: Write first.txt\n---\n\n- [ ] Write it\n- [ ] Serve a page\n',
      'docs/zeus/sections/02-second.md': '---\ntitle: Write second.txt\ndependsOn: [01-first]\n---\n\nGreet.\n',
    }),
  async implementer() {
    const [file] = /\w+\.txt/.exec(title);
    const section = `docs/zeus/sections/${task}.md`;
    if (file === 'second.txt') await hold();
    const isBroken = file === 'never.txt' || (file === 'first.txt' && process.env.ZEUS_ATTEMPT === '1');
    write({ [file]: isBroken ? 'BROKEN' : 'Hello' });
    if (task !== '01-first') return;
    write({
      'package.json': { name: 'site', scripts: { start: 'node server.js', test: '! grep -Hn BROKEN *.txt' } },
      'server.js': SERVER,
      [section]: readFileSync(section, 'utf8').replace('[ ]', '[x]'),
    });
  },
  tester: () => write({ 'e2e/zeus/site.spec.ts': SPEC }),
  async designer() {
    await hold();
    write({ 'index.html': readFileSync('index.html', 'utf8').replace('red', 'blue') });
  },
  reviewer: () =>
    write({ [process.env.ZEUS_VERDICT_FILE]: purpose === 'answer' ? { answer: 'A plan.' } : { findings: [] } }),
  architect: () =>
    write({ [process.env.ZEUS_VERDICT_FILE]: { verdict: 'APPROVED', notes: `Nothing against it (${purpose}).` } }),
};

await ROLES[role]();
