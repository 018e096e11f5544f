import { expect, test } from 'vitest';
import { newRun } from '../../core/rules/new-run.ts';
import { settingsSchema } from '../../core/rules/settings.ts';
import { addTask } from '../../core/rules/tasks.ts';
import { withRules } from '../../kinds/index.ts';
import { buildPrompts } from './prompt.ts';

/** The prompts of the second task, in a plan in which each task depends on the one before. */
function promptsAmong(count, purpose, more = {}) {
  const description = 'a blog';
  const settings = settingsSchema.parse({ agent: 'command' });
  const run = newRun({
    id: 'r',
    kind: 'build',
    description,
    own: { replans: 0 },
    startedAt: 0,
    settings,
  });
  const keys = Array.from({ length: count }, (_, index) => `t${index}`);
  const tasks = keys.map((key, index) =>
    addTask(
      { run, now: 0, events: [] },
      { key, title: key, role: 'implementer', turn: { purpose }, ...more, dependsOn: keys.slice(0, index).slice(-1) },
    ),
  );
  const plan = new Map([
    ['docs/zeus/claude-plan.md', keys.join('\n')],
    ...keys.map((key) => [`docs/zeus/sections/${key}.md`, `Write ${key}.txt.`]),
  ]);
  const rest = { files: [], diff: '', setAside: null, conflicts: [] };
  return buildPrompts(withRules(run), tasks[1], { plan, ...rest });
}

test.each(['work', 'review', 'unblock'])("a task's prompt for %s is the same among 3 tasks as among 300", (purpose) => {
  expect(promptsAmong(3, purpose).whole).toContain('Write t1.txt.');
  expect(promptsAmong(300, purpose)).toEqual(promptsAmong(3, purpose));
});

test('after a crash, the next attempt is still told what had sent the work back', () => {
  const failures = [
    { kind: 'build', summary: 'The linter failed.', detail: 'a.js:1: no-var' },
    { kind: 'crash', summary: 'The agent exited with code 1.', detail: '' },
  ];
  expect(promptsAmong(3, 'work', { failures }).whole).toMatch(/exited with code 1[\s\S]*a\.js:1: no-var/);
});
