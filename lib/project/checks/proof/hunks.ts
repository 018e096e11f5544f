// A piece of work taken apart: its tests, and the hunks of its source.

import { parsePatch } from 'diff';
import { git, LITERAL, readFileAt } from '../../../system/git/git.ts';
import { MODULES } from '../stacks/index.ts';
import { isSetting, isTest, statusesOf } from '../test-guard/changes.ts';
import { hasInlineTests, splitTests, testLines } from '../test-guard/inline-tests.ts';

export interface Hunk {
  path: string;
  line: number;
  diff: string;
  /** The file without it. Null where that is no file. */
  undone(): string | null;
}

const IS_PROSE = /(^|\/)(docs?\/|\.github\/|\.gitignore$|CHANGE|LICEN[SC]E)|\.(md|mdx|rst|adoc)$/i;
export const SAYS_NOTHING = /^[-+]\s*($|\/\/|#(\s|$)|\/?\*)/;

/** What the tests need in order to run at all is not undone with the source. */
const isScaffold = (path: string) => isSetting(path) || MODULES.some(({ manifests }) => manifests?.test(path));

/** `inline` has each source file whose own tests the work changes, as it would be with those tests and the old code. */
export async function partsOf(repo: string, base: string, work: string) {
  const changed = [...(await statusesOf(repo, base, work))];
  const source = changed.filter(([path]) => !isTest(path) && !isScaffold(path) && !IS_PROSE.test(path));
  const inline = new Map<string, string>();
  for (const [path] of source.filter(([path]) => hasInlineTests(path))) {
    const at = async (commit: string) => splitTests(path, (await readFileAt(repo, commit, path)) ?? '');
    const [before, after] = [await at(base), await at(work)];
    if (after.tests && after.tests !== before.tests) inline.set(path, `${before.code}\n${after.tests}\n`);
  }
  const tests = changed.flatMap(([path, status]) => (status !== 'D' && isTest(path) ? path : []));
  return { source: new Map(source), tests, inline };
}

/** Those that change only comments, empty lines or tests are left out. */
export async function hunksOf(repo: string, base: string, work: string, path: string, status: string): Promise<Hunk[]> {
  const text = status === 'D' ? null : await readFileAt(repo, work, path);
  if (text === null) return [];
  const lines = text.split('\n');
  const inTest = testLines(path, lines);
  const options = [
    '--unified=0',
    '--inter-hunk-context=0',
    '--no-ext-diff',
    '--no-textconv',
    '--no-color',
    '--no-renames',
  ];
  const diff = await git(repo, ['diff', ...options, base, work, '--', path], LITERAL);
  return (parsePatch(diff)[0]?.hunks ?? []).flatMap(({ newStart, newLines: count, lines: body }) => {
    const [rows, start] = [body.filter((row) => !row.startsWith('\\')), newStart - 1];
    const isOfTests = lines
      .slice(start, start + Math.max(1, count))
      .every((line, index) => inTest[start + index] || !line.trim());
    if (
      rows.every((row) => SAYS_NOTHING.test(row)) ||
      (isOfTests && inTest.slice(start, start + count + 1).includes(true))
    )
      return [];
    const old = rows.flatMap((row) => (row.startsWith('-') ? row.slice(1) : []));
    const undone = () => (status === 'A' ? null : `${lines.toSpliced(start, count, ...old).join('\n')}\n`);
    return [{ path, line: start + 1, diff: rows.join('\n'), undone }];
  });
}
