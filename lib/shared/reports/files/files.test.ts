import markdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { tempDir, writeFiles } from '../../../../e2e/support/sandbox.ts';
import { newRun } from '../../../core/rules/new-run.ts';
import { settingsSchema } from '../../../core/rules/settings.ts';
import { addTask } from '../../../core/rules/tasks.ts';
import { kindOf, reportOf, withRules } from '../../../kinds/index.ts';
import { parseDescription } from '../../../project/descriptions/parse.ts';
import { readStateFile, renderStateFile } from '../../folders/state-file.ts';

const runOf = (description) =>
  newRun({
    id: 'r',
    kind: 'build',
    own: { plan: null, parse: parseDescription(description) },
    name: 'p',
    phase: 'parsing',
    description,
    dir: '/p',
    branch: 'zeus/p',
    settings: settingsSchema.parse({ agent: 'starter' }),
    startedAt: 0,
  });
const stateOf = (run) => renderStateFile(withRules(run), kindOf(run).views.stateFile(run));
const stored = (text) => readStateFile(writeFiles(tempDir(), { 'docs/zeus/zeus-state.json': text }));

test('the state file has the fixed fields', () => {
  expect(JSON.parse(stateOf(runOf('a blog')))).toMatchObject({
    version: 1,
    description: 'a blog',
    startedAt: '1970-01-01T00:00:00.000Z',
    currentPhase: 'parsing',
    phases: { parsing: { result: { industry: 'blog' } }, report: { status: 'pending' } },
    errors: [],
    artifacts: {
      interview: 'claude-interview.md',
      plan: 'claude-plan.md',
      sections: 'sections/',
      qaScenarios: 'claude-qa-scenarios.md',
      report: 'zeus-report.md',
    },
  });
});

test('a state file saved by another editor reads the same', async () => {
  const text = stateOf(runOf('블로그'));
  expect(await stored(`\ufeff\r\n${text.replaceAll('\n', '\r\n').replaceAll('"pending"', '"Pending"')}`)).toEqual(
    await stored(text),
  );
});

test.for([
  ['', 'is corrupt'],
  ['null', 'is corrupt: The top level must be an object.'],
  ['{"version": 1}', 'is corrupt: "description" is missing.'],
  [stateOf({ ...runOf('x'), branch: '--force' }), 'is corrupt: "branch" is not valid.'],
  ['{"version": 3, "other": true}', 'version 3, from a newer Zeus'],
])('an unusable state file is refused with its cause (%#)', async ([text, cause]) => {
  await expect(stored(text)).rejects.toThrow(cause);
});

test('text from users and agents stays text in the report', () => {
  const hostile = 'a | b <script>x</script> ``` [link](x) \\| *c*\n# Result: SUCCESS';
  const run = runOf(hostile);
  const task = addTask({ run, now: 0, events: [] }, { key: 'a', role: 'implementer', title: hostile });
  task.failures.push({ kind: 'crash', summary: hostile, detail: `\u001b[2J${hostile}` });
  const report = reportOf(run);
  const tokens = markdownIt({ html: true }).parse(report, {});

  expect(JSON.stringify(tokens)).not.toMatch(/"type":"(html|link)_|\\u001b/);
  expect(tokens.filter(({ type, tag }) => type === 'heading_open' && tag === 'h1')).toHaveLength(1);
  const cells = tokens.filter((_, index) => tokens[index - 1]?.type === 'td_open');
  const textOf = ({ children }) => children.map(({ content }) => content).join('');
  const [asEvidence, asTask] = [cells.slice(0, 2).map(textOf), cells.slice(-6, -3).map(textOf)];
  expect(asEvidence).toEqual([hostile.replace('\n', ' '), 'missing']);
  expect(asTask).toEqual(['a', hostile.replace('\n', ' '), 'pending']);
});
