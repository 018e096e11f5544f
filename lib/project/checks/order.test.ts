import { expect, test } from 'vitest';
import { inGroups } from './order.ts';

const groupsOf = (commands, cores = 2) =>
  inGroups(
    commands.map((command) => ({ name: command, command })),
    cores,
  ).map((group) => group.map(({ command }) => command));

test('linters go before the tests, as many at once as there are cores', () => {
  const checks = ['python manage.py test', 'pytest', 'mypy .', 'ruff check .', 'cd web && npx eslint .'];
  expect(groupsOf(checks)).toEqual([
    ['mypy .', 'ruff check .'],
    ['cd web && npx eslint .'],
    ['python manage.py test'],
    ['pytest'],
  ]);
  expect(groupsOf(checks, 1)).toHaveLength(5);
});

test('a tool that is called by its path is known too', () => {
  const checks = ['.venv/bin/python manage.py test', '.venv/bin/mypy --strict .', './node_modules/.bin/eslint .'];
  expect(groupsOf(checks)).toEqual([checks.slice(1), [checks[0]]]);
});

test.for([
  'make generate',
  'tsc -p .',
  'tsc -p . && jest',
  'eslint --fix .',
  'black .',
  'eslint . || true',
  'sh ci.sh',
])('no check goes past `%s`, or runs beside it', (other) => {
  expect(groupsOf(['jest', 'mypy .', other, 'tsc --noEmit'])).toEqual([
    ['mypy .'],
    ['jest'],
    [other],
    ['tsc --noEmit'],
  ]);
});
