import { expect, test } from 'vitest';
import { cannotFail, checkFilesOf, onlyAdds } from './scripts.ts';

test.for(['true', ':', 'exit 0', 'echo ok && exit 0', 'vitest || true', 'vitest; echo done', 'node -e ""'])(
  "`%s` can't fail",
  (script) => expect(cannotFail(script)).toBe(true),
);

test.for(['vitest', 'vitest && echo done', 'echo 1 | grep 2', 'vitest || exit 1; echo done', 'vitest;', ''])(
  '`%s` can fail',
  (script) => expect(cannotFail(script)).toBe(false),
);

test('a script only adds to another if that one still runs first and still counts', () => {
  const candidates = ['a && b', 'a && b || true', 'a --skip', 'rm t && a', 'a && b & c'];
  expect(candidates.filter((script) => onlyAdds('a', script))).toEqual(['a && b']);
});

test("a check's own files are told from the code that it checks", () => {
  expect(checkFilesOf('sh check.sh && ./scripts/lint.js && node cli.js --help && tsc test.ts')).toEqual([
    'check.sh',
    'scripts/lint.js',
  ]);
});
