import { expect, test } from 'vitest';
import { build, evidence, timeout } from '../support/stack-runs.ts';

test('a FastAPI app', { timeout }, async () => {
  const { run, agent, retry, commands } = await build(
    'notes',
    'an API for notes with search, in FastAPI, no database',
    ['notes', 'search'],
    ['app/text.py', '[0]', '[-1]'],
  );

  const failure =
    /tests\/test_text.py:5: test "test_title_is_the_first_line" failed.*\nexpected: 'Milk'\nactual: 'and eggs'/;
  for (const { prompt } of [agent.turns('architect')[0], retry]) expect(prompt).toMatch(failure);
  expect(commands('check')).toEqual([
    expect.stringContaining('pip install'),
    '.venv/bin/python -m mypy .',
    '.venv/bin/python -m pytest',
  ]);
  expect(run.startCommands).toContain('source .venv/bin/activate');
  expect(evidence(run)).toMatchObject({ notes: 'proved', search: 'proved' });
  expect(run.tests.scenarios[0].requests).toEqual(['POST /notes → 201', 'POST /notes → 422']);
});
