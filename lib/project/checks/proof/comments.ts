// A change to comments alone needs no test. With a test that looks for those comments, it poses as a change in behaviour.

import { commented } from '../../syntax/grammar.ts';
import { isCode } from '../file-kinds.ts';
import type { Change } from './change.ts';
import { selectionOf } from './selection.ts';
import type { Trials } from './trials.ts';

/** The source files in which nothing that runs has changed, where the change has tests and no other code. */
export const recommented = ({ files, code, tests }: Change) =>
  code.length > 0 || tests.length === 0
    ? []
    : files.flatMap(({ path, now, sources }) =>
        sources && isCode(path, now) && !tests.some((test) => test.path === path) ? { path, ...sources } : [],
      );

/** They fail on the earlier text, and pass once the new text stands behind it as a comment. */
export async function testsOfComments(change: Change, trials: Trials): Promise<string[]> {
  const earlier = (isQuoting: boolean) =>
    new Map(
      recommented(change).map(({ path, before, now }) => [
        path,
        isQuoting ? `${before.text}\n${commented(now.grammar, now.text)}\n` : before.text,
      ]),
    );
  const { passed } = await trials.begin(selectionOf(change.tests), new Map());
  const failed = [...(await trials.runForVerdict(earlier(false))).failed.keys()].filter((id) => passed.has(id));
  if (failed.length === 0) return [];
  const quoting = await trials.run(earlier(true));
  return failed.filter((id) => quoting.passed.has(id));
}
