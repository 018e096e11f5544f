import { expect, test } from 'vitest';
import { SITE, SITE_FILES, siteScript } from '../support/projects.ts';
import { isAlive, outerPid, read } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { sharedServer } from '../support/zeus.ts';

const zeus = sharedServer();
/** Reviews have tests of their own. */
const build = (request) => zeus().build({ review: false, ...request });
const wrongGreeting = ({ write }) => write({ ...SITE_FILES, 'home.txt': 'Goodbye' });

test('a failing scenario goes to the healer with its error, and passes after the repair', async () => {
  const agent = scriptedAgent(
    siteScript({ implementer: wrongGreeting, healer: ({ write }) => write({ 'home.txt': 'Hello' }) }),
  );
  const run = await build({ description: SITE, ...agent.request });

  expect(run).toMatchObject({ result: 'SUCCESS', tests: { verdict: 'PASS', passed: 1, total: 1, healerLoops: 1 } });
  const { prompt } = agent.turns('healer')[0];
  expect(prompt).toMatch(/QA-01 Home greets[\s\S]*Expected: "Hello"\s+Received: "Goodbye"/);
  expect(outerPid(/site is up, pid (.+)/.exec(prompt)[1])).toSatisfy((pid) => pid === null || !isAlive(pid));
  const picture = await zeus().api('GET', `/runs/${run.id}/artifacts/${run.tests.scenarios[0].screenshot}`);
  expect([picture.headers.get('content-type'), picture.body.slice(1, 4)]).toEqual(['image/png', 'PNG']);
  expect(read(run.dir, 'docs/zeus/zeus-log.md')).toMatch(
    /- Server: npm start on port \d+\n- Tests passed: 1 of 1\n- Healer loops: 1/,
  );
  expect(await zeus().report(run.id)).toBe(read(run.dir, 'docs/zeus/zeus-report.md'));
});
