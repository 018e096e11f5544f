import { inWords } from '../../core/messages/index.ts';
import type { Language } from '../../core/messages/message.ts';
import { entriesOf, entryNumberOf, timeSpentBy } from '../../core/rules/contests/entries.ts';
import type { Run } from '../../core/rules/state/run.ts';
import type { Task } from '../../core/rules/state/task.ts';
import type { ContestJson } from '../../shared/api/contest.ts';
import { workRef } from '../../system/git/refs.ts';

export function contestJson(run: Run, task: Task, language: Language): ContestJson | undefined {
  if (!task.contest) return undefined;
  const { grid, winner = null, why = null, added = [] } = task.contest;
  return {
    ...{ winner, added, why: inWords(why, language) },
    entries: entriesOf(run, task).map((entry) => ({
      key: entry.key,
      number: entryNumberOf(entry),
      ref: entry.attempt.hasWork ? workRef(run, entry.key) : null,
      ms: timeSpentBy(entry),
      lines: grid?.sizes[entry.key] ?? null,
    })),
    tests: (grid?.tests ?? []).map((test) => {
      const { ruling } =
        grid?.disputes.find(({ author, tests }) => author === test.author && tests.includes(test.name)) ?? {};
      return { ...test, isSound: ruling?.isSound ?? null, notes: ruling?.notes ?? '' };
    }),
  };
}
