import { expect, test } from 'vitest';
import { pageTest, planFiles, SITE, SITE_FILES, specOf } from '../support/projects.ts';
import { ownZeus } from '../support/zeus.ts';
import { agentEnv } from './environments.ts';
import { scriptedModel, writing } from './model/server.ts';

const CHECKED = { type: 'module', scripts: { start: 'node server.js', test: 'grep Hello home.txt' } };

test.for(['claude', 'codex', 'gemini', 'opencode'])(
  '%s has Zeus run things from its sandbox, as a command and as MCP tools',
  async (agent) => {
    const model = await scriptedModel(({ text, results, tools }) => {
      const calling = (name, input) => ({
        call: { name: tools.find((one) => RegExp(`zeus.*${name}$`).test(one)), input },
      });
      const steps = text.includes('You are the planner')
        ? [writing(planFiles({ '01-site': {} }, ['QA-01 Home']))]
        : text.includes('You are the tester')
          ? [writing(specOf([pageTest('QA-01', 'home', 'Hello')])), calling('specs', { scenario: 'QA-01' })]
          : [
              writing({ ...SITE_FILES, 'package.json': CHECKED, 'home.txt': 'Hello' }),
              { run: '"$ZEUS_TOOL" check; echo "exit $?"' },
              calling('look', { path: '/home' }),
            ];
      return steps[results.length] ?? { say: 'Done.' };
    });
    const zeus = await (await ownZeus(agentEnv(model.url))).serve();
    const run = await zeus.build({ description: SITE, agent, review: false });
    const resultsOf = (role) => model.requests.findLast(({ text }) => text.includes(`You are the ${role}`)).results;

    expect(resultsOf('implementer')[1]).toMatch(/npm run test: passed.*exit 0/);
    expect(resultsOf('implementer')[2]).toMatch(/\/home answered 200.*heading.*Hello/);
    expect(resultsOf('tester')[1]).toContain('QA-01 Home: passed');
    expect(run).toMatchObject({ result: 'SUCCESS', errors: [] });
  },
);
