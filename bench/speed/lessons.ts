// Choosing a turn's lessons in the embedded database, among 100 and among 10,000.
import { execFileSync } from 'node:child_process';
import { chooseLessons } from '../../lib/service/lessons/choose.ts';
import { openDatabase } from '../../lib/service/store/database.ts';
import { addLesson } from '../../lib/service/store/lessons.ts';
import { msOf, repeat, spread } from '../support/figures.ts';
import { numbered, writeFiles } from '../support/runs.ts';
import { newFolder } from '../support/zeus.ts';

const COMMON = 'test price order cart user build cache token query flag database request cents schema route'.split(' ');
const FILES = numbered(500, 'src/module').map((name, index) => `${name.slice(0, -1)}/file${index}.ts`);
const WANTED = 'Invoices are rounded half to even, in the last step.';

/** Every lesson has words that the task has, and all are as long, so that only their number differs. */
const wordsOf = (index: number) =>
  `${[1, 2, 4, 7].map((step) => COMMON[(index * step + (index >> 4)) % COMMON.length]).join(' ')} needs setting${index} here`.padEnd(
    120,
    '.',
  );

export async function lessons() {
  const repo = writeFiles(Object.fromEntries(FILES.map((path) => [path, ''])));
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
    ['-c', 'user.name=Zeus', '-c', 'user.email=zeus@localhost', 'commit', '-qm', 'Begin'],
  ])
    execFileSync('git', args, { cwd: repo });
  for (const count of [100, 10_000]) {
    const db = await openDatabase(newFolder(), undefined);
    const own = { repository: 'shop', source: 'agent', runId: null, task: null, accepted: true } as const;
    for (let index = 0; index < count; index += 1) {
      const text = index === count / 2 ? WANTED : wordsOf(index);
      await addLesson(db.prisma, {
        ...own,
        text,
        paths: [FILES[index % FILES.length] ?? ''],
        namesFiles: index % 2 === 0,
      });
    }
    const text = `Show the rounded total on each invoice. ${COMMON.join(' and ')}`;
    const choose = () =>
      chooseLessons(db, { repository: 'shop', repo, commit: 'HEAD', text, paths: FILES.slice(0, 5) });
    const chosen = await choose();
    if (!chosen.includes(WANTED)) throw new Error('The lesson that bears on the task was not chosen.');
    const times = await repeat(21, () => msOf(choose));
    console.log(
      `${count} lessons: ${spread(times, 0)} ms; ${chosen.length} chosen, ${chosen.join('').length} characters`,
    );
    await db.close();
  }
}
