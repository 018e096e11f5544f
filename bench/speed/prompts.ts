// The longest prompt that each role gets, in a small plan and in a large one.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../../lib/core/rules/group-by.ts';
import { carryOut, numbered, requestFor, writeFiles } from '../support/runs.ts';
import { newFolder, withZeus } from '../support/zeus.ts';

const SCENARIOS = { 'claude-qa-scenarios.md': '## QA-01 Home greets\n\nOpen the page.\n' };
const SITE = {
  'package.json': '{}',
  'server.js': `require('http').createServer((_, out) => out.end(String(require('fs').existsSync('healed')))).listen(process.env.PORT)`,
};
const SPEC = {
  'e2e/zeus/site.spec.ts': `import { expect, test } from '@playwright/test';
test('QA-01', async ({ request }) => expect(await (await request.get('/')).text()).toBe('true'));`,
};

export const prompts = () =>
  withZeus(async (zeus) => {
    for (const size of [6, 96]) {
      const log = join(newFolder(), 'sizes');
      const rest = numbered(size - 1).map((key) => ({ key, dependsOn: ['base'] }));
      const request = requestFor([{ key: 'base', script: `cp -r ${writeFiles(SITE)}/. .` }, ...rest], SCENARIOS);
      const agentCommand = `echo $ZEUS_ROLE $(wc -c) >>${log}; ${request.agentCommand}
        case $ZEUS_ROLE in
          reviewer | architect) echo '{"findings": [], "verdict": "APPROVED", "notes": "", "fault": "code"}' >$ZEUS_VERDICT_FILE ;;
          tester) cp -r ${writeFiles(SPEC)}/. . ;;
          healer) touch healed ;;
        esac`;
      await carryOut(zeus, { ...request, description: 'a blog', review: true, agentCommand });
      const rows = readFileSync(log, 'utf8')
        .trim()
        .split('\n')
        .map((row) => row.split(' '));
      const longest = [...groupBy(rows, ([role = '']) => role)].map(
        ([role, own]) => `${role} ${Math.max(...own.map(([, bytes]) => Number(bytes)))}`,
      );
      console.log(`Bytes with ${size} tasks: ${longest.join(', ')}`);
    }
  });
