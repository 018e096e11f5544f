// The commands that `AGENTS.md` and `CLAUDE.md` tell agents to run.

import { readdir } from 'node:fs/promises';
import { textIn } from '../stacks/stack.ts';
import type { Step } from './source.ts';

const FORBIDS = /\b(never|don'?t|do not|avoid|instead of|not use)\b|금지|마세요|말 것|않는다/i;
/** An example of running one test, or a command with a blank to fill in. */
const IS_EXAMPLE =
  /[<[{]|path\/to|(?<!\/)\.\.\.|::|\s(-k|-t|-g|-run|--grep|--test\w*[= ]\S|--filter|-Dtest\S*)(\s|$)|\b(foo|my_?test|test_?name|example|specific)|\S+[._](test|spec)\.\w+|\btest_\w+\.py|--watch/i;

export async function notedSteps(dir: string): Promise<Step[]> {
  const names = (await readdir(dir)).filter((name) => /^(agents|claude)\.md$/i.test(name)).sort();
  const steps: Step[] = [];
  for (const source of names) {
    let isCode = false;
    let lead = '';
    for (const line of (await textIn(dir, source)).split('\n')) {
      const isFence = /^\s*(```|~~~)/.test(line);
      isCode = isCode !== isFence;
      if (!isCode && !isFence && line.trim()) lead = line;
      const said = isCode
        ? [{ code: line.trim().replace(/^\$ /, ''), words: `${lead} ${/#.*/.exec(line)}` }]
        : line
            .split(/(?<=[.;])\s/)
            .flatMap((words) => [...words.matchAll(/`([^`]+)`/g)].map(([, code = '']) => ({ code, words })));
      for (const { code, words } of isFence ? [] : said) {
        const run = code.replace(/(^|\s+)#.*/, '');
        if (!FORBIDS.test(words) && !IS_EXAMPLE.test(run)) steps.push({ run, folder: '', source });
      }
    }
  }
  return steps;
}
