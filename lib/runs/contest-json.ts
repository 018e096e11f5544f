import type { ContestJson } from '../api/contest.ts';
import { workRef } from '../git/refs.ts';
import { inWords } from '../messages/index.ts';
import type { Language } from '../messages/message.ts';
import { entriesOf } from '../rules/contests/entries.ts';
import type { Run } from '../rules/state/run.ts';
import type { Task } from '../rules/state/task.ts';

export function contestJson(run: Run, task: Task, language: Language): ContestJson | undefined {
  if (!task.contest) return undefined;
  const { grid, winner = null, why = null, added = [] } = task.contest;
  return {
    ...{ winner, added, why: inWords(why, language) },
    entries: entriesOf(run, task).map(({ key, entry, attempt }) => ({
      key,
      number: entry?.number ?? 0,
      ref: attempt.hasWork ? workRef(run, key) : null,
      ms: entry?.spentMs ?? 0,
      lines: grid?.sizes[key] ?? null,
    })),
    tests: (grid?.tests ?? []).map((test) => {
      const { ruling } =
        grid?.disputes.find(({ author, tests }) => author === test.author && tests.includes(test.name)) ?? {};
      return { ...test, isSound: ruling?.isSound ?? null, notes: ruling?.notes ?? '' };
    }),
  };
}
