import { say } from '../../core/messages/index.ts';
import { code, plain } from '../../core/messages/markdown.ts';
import { entriesOf, entryNumberOf, timeSpentBy } from '../../core/rules/contests/entries.ts';
import type { Run } from '../../core/rules/state/run.ts';
import type { Task } from '../../core/rules/state/task.ts';
import { workRef } from '../../system/git/refs.ts';
import { formatUsage } from './wording.ts';
import type { Writer } from './writer.ts';

function blocksOf(run: Run, task: Task, { text, message, table, duration }: Writer): (string | false)[] {
  const { grid, winner, why = '', added = [] } = task.contest ?? {};
  const rows = entriesOf(run, task).map((entry) => {
    const { key, attempt, usage, reason } = entry;
    const fits = grid?.tests.flatMap(({ on }) => on[key] ?? []).filter((fit) => fit !== 'unfit') ?? [];
    return [
      text(say.contest.entryBy({ number: entryNumberOf(entry), agent: attempt.agent ?? '–' })),
      key === winner ? text(say.contest.won) : message(reason ?? ''),
      fits.length > 0 ? `${fits.filter((fit) => fit === 'passed').length} / ${fits.length}` : '–',
      duration(timeSpentBy(entry)),
      text(formatUsage(usage)),
      attempt.hasWork ? code(workRef(run, key)) : '–',
    ];
  });
  const { entry, outcome, rivalTests, time, cost, work } = say.contest;
  return [
    `**${plain(task.key)}**: ${message(why)}`,
    table([entry, outcome, rivalTests, time, cost, work], rows),
    added.length > 0 && text(say.contest.added({ files: added.map(code).join(', ') })),
  ];
}

export function contestsSection(run: Run, writer: Writer): string | false {
  const blocks = run.tasks.filter(({ contest }) => contest).flatMap((task) => blocksOf(run, task, writer));
  return blocks.length > 0 && writer.section(say.contest.heading, ...blocks);
}
