// Tests that stand in the file that they test, as Rust's do.

import { MODULES } from '../stacks/index.ts';

const finderFor = (path: string) => MODULES.find(({ inline }) => inline?.files.test(path))?.inline;

export const hasInlineTests = (path: string) => finderFor(path) !== undefined;

/** For each line, whether it belongs to a test. */
const testLines = (path: string, lines: string[]) => finderFor(path)?.mark(lines) ?? lines.map(() => false);

export function splitTests(path: string, text: string): { code: string; tests: string } {
  const lines = text.split('\n');
  const marks = testLines(path, lines);
  const having = (mark: boolean) => lines.filter((_, index) => marks[index] === mark).join('\n');
  return { code: having(false), tests: having(true) };
}
