import { glob } from 'tinyglobby';
import { expect, test } from 'vitest';
import { read } from '../../e2e/support/sandbox.ts';
import { ROLES } from '../core/rules/roles.ts';
import { PACKAGE_ROOT } from '../system/machine/installation.ts';
import { KIND_NAMES } from './index.ts';

async function linesLike(pattern, folders, ignore = []) {
  const files = await glob(
    folders.map((folder) => `${folder}/**/*.{ts,tsx}`),
    { cwd: PACKAGE_ROOT, ignore: ['**/*.test.ts', '**/generated/**', ...ignore] },
  );
  expect(files.length).toBeGreaterThan(50);
  return files.flatMap((file) =>
    read(PACKAGE_ROOT, file)
      .split('\n')
      .flatMap((line) => (pattern.test(line) ? `${file}: ${line.trim()}` : [])),
  );
}

test('outside its own folders, only the registries name a kind', async () => {
  const any = KIND_NAMES.join('|');
  // "build" is also a script, a check and a folder, "ask" an oversight, and "verify" a task's own check.
  const plain = KIND_NAMES.filter((name) => !['build', 'ask', 'verify'].includes(name)).join('|');
  const named = new RegExp(
    `kinds/(${any})/|(kind|current)\\W{1,6}['"](${any})['"]|['"](${plain})['"]|[^.]\\.(${plain})\\b`,
  );
  const own = [
    `*/kinds/{${KIND_NAMES}}/**`,
    '*/kinds/registry.ts',
    // An upgrade is about the kinds as an earlier release stored them.
    'lib/service/store/upgrades/**',
  ];
  expect(await linesLike(named, ['app', 'cli', 'components', 'lib', 'workers'], own)).toEqual([]);
});

test("no rule or job compares a role's name", async () => {
  const role = `'(${ROLES.join('|')})'`;
  const compared = new RegExp(`[!=]== ${role}|${role} [!=]==|case ${role}|${role}.*\\]\\.includes`);
  expect(await linesLike(compared, ['lib/core/rules', 'lib/kinds/*/rules', 'workers'])).toEqual([]);
});
