import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { ADD, calculator, testsOf, WORK } from '../support/calculator.ts';
import { registry, registryFiles } from '../support/registry.ts';
import { commitAll } from '../support/repositories.ts';
import { cleanEnv, git, tempDir, writeFiles } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { outputs, stepStatuses, workflowIn } from '../support/workflows.ts';
import { sharedServer } from '../support/zeus.ts';

const ONLINE = { npm_config_offline: 'false' };
const zeus = sharedServer(ONLINE);

async function shipped(workflow, dir, inputs, script) {
  const agent = scriptedAgent(script);
  const run = await zeus().build(workflowIn(dir, agent, { workflow, inputs }));
  expect([run.result, run.shortfalls]).toEqual(['SUCCESS', []]);
  return { run, agent, changed: () => git(dir, 'diff', '--name-only', 'main', run.branch).split('\n') };
}

test('update-dependencies lands a new version with the code that it broke mended', async () => {
  const release = (version, code) =>
    writeFiles(tempDir(), { 'package.json': { name: 'sums', version }, 'index.js': code });
  const url = await registry([release('1.0.0', ADD), release('1.1.0', 'exports.plus = (a, b) => a + b;\n')]);
  const dir = calculator({
    ...registryFiles(url),
    '.gitignore': 'node_modules\n',
    'calc.js': "exports.add = require('sums').add;\n",
  });
  await execa('npm', ['install', 'sums@1.0.0'], { cwd: dir, env: cleanEnv(ONLINE), extendEnv: false });
  const implementer = ({ write }) => write({ 'calc.js': "exports.add = require('sums').plus;\n" });
  const { run, agent, changed } = await shipped('update-dependencies', commitAll(dir), {}, { implementer });

  expect(changed()).toEqual(['calc.js', 'package-lock.json', 'package.json']);
  expect(git(dir, 'show', `${run.branch}:package.json`)).toContain('"^1.1.0"');
  expect(agent.turns('implementer')).toMatchObject([{ prompt: expect.stringContaining('c.add is not a function') }]);
  expect(outputs(run).changes).toContain('3 files changed');
});

test('review-branch verifies, asks from each angle, gathers one review, and changes nothing', async () => {
  const dir = calculator();
  const fork = git(dir, 'rev-parse', 'HEAD');
  git(dir, 'checkout', '--quiet', '-b', 'feature');
  commitAll(writeFiles(dir, WORK));
  const finding = { severity: 'minor', file: 'calc.js', issue: 'Zero is not tested.' };
  const reviewer = ({ task, prompt, verdict }) =>
    verdict(
      task === 'report'
        ? '# Fit to merge\n\nOne remark.'
        : { answer: prompt.includes('one angle: tests') ? [finding] : [] },
    );
  const { run, agent } = await shipped('review-branch', dir, {}, { reviewer });

  expect(outputs(run)).toEqual({
    fork,
    verify: { run: expect.any(String), result: 'SUCCESS', branch: null },
    review: [[], [], [finding]],
    report: '# Fit to merge\n\nOne remark.',
  });
  expect(agent.turns('reviewer', 'report')[0].prompt).toContain('Zero is not tested.');
  expect(git(dir, 'branch', '--format=%(refname:short)')).toBe('feature\nmain');

  commitAll(writeFiles(dir, { 'calc.js': WORK['calc.js'].replace('a + b', 'a - b') }));
  const again = scriptedAgent({ reviewer });
  const broken = await zeus().build(workflowIn(dir, again, { workflow: 'review-branch', inputs: { angles: 'tests' } }));
  expect([broken.result, outputs(broken).report]).toEqual(['FAILED', expect.stringContaining('One remark.')]);
  expect(again.turns('reviewer', 'report')[0].prompt).toMatch(/FAILED[^}]*test\/add.test.js:4/);
});

test('raise-tests lands a test for each gap', async () => {
  const dir = calculator({
    'src/half.js': 'module.exports = (a) => a / 2;\n',
    'src/neg.js': 'module.exports = (a) => -a;\n',
  });
  const holds = { half: '(4) === 2', neg: '(1) === -1' };
  const { changed } = await shipped(
    'raise-tests',
    dir,
    { folder: 'src' },
    {
      reviewer: ({ prompt, verdict }) =>
        verdict(prompt.match(/^src\/.*/gm).map((file) => ({ file, missing: 'All of it.' }))),
      implementer({ prompt, write }) {
        const [, name] = /`src\/(\w+)\.js` lacks/.exec(prompt);
        write({ [`test/${name}.test.js`]: testsOf({ [name]: `require('../src/${name}.js')${holds[name]}` }) });
      },
    },
  );
  expect(changed()).toEqual(['test/half.test.js', 'test/neg.test.js']);
});

test('mend-flaky-test finds a test that fails every third time, and has it mended until it always passes', async () => {
  const counter = JSON.stringify(join(tempDir(), 'count'));
  // As a clock would, it depends on something outside the project.
  const ticket = `const fs = require('node:fs');\nexports.ticket = () => (fs.appendFileSync(${counter}, 'x'), fs.statSync(${counter}).size % 3);\n`;
  const dir = calculator({
    'calc.js': ADD + ticket,
    'test/ticket.test.js': testsOf({ 'a ticket is never zero': 'c.ticket() > 0' }),
  });
  const implementer = ({ write }) =>
    write({
      'calc.js': ADD + ticket.replace('% 3', '% 3 + 1'),
      'test/row.test.js': testsOf({ 'nor is one of three': '[c.ticket(), c.ticket(), c.ticket()].every(Boolean)' }),
    });
  const inputs = { command: 'node test/ticket.test.js', times: 3 };
  const { run, agent, changed } = await shipped('mend-flaky-test', dir, inputs, { implementer });

  expect(agent.turns('implementer')[0].prompt).toMatch(
    /1 of 3 runs failed.*a ticket is never zero.*export INPUT_TIMES=3/s,
  );
  expect([stepStatuses(run), changed()]).toEqual([
    { hunt: 'succeeded', mend: 'succeeded' },
    ['calc.js', 'test/row.test.js'],
  ]);
});
