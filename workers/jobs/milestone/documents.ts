import { relative } from 'node:path';
import { findDocuments, findFile, readDocument } from '../../../lib/engine/milestone/documents.ts';
import { Problem } from '../../../lib/problem.ts';
import { milestoneOf } from '../../../lib/rules/run.ts';
import { excerptOf } from '../../../lib/workflows/milestone/excerpts.ts';
import { isDraft } from '../../../lib/workflows/milestone/planning.ts';
import type { Surroundings } from '../../../lib/workflows/prompt.ts';
import { type JobContext, ownTask } from '../../job-context.ts';

const CONVENTIONS = ['CLAUDE.md', 'AGENTS.md'];
const WHOLE_LENGTH = 12_000;

/** The project's conventions, and the parts of its documents that concern the task, as they stand on disk. */
export async function documentsFor(context: JobContext): Promise<Surroundings['documents']> {
  const { run, pool } = context;
  const task = ownTask(context);
  const { file, drafted, upcoming, rounds } = milestoneOf(run);
  const found = await findDocuments(run.dir, file);
  const folders = [...new Set([relative(run.dir, pool.repo) || '.', '.'])];
  const conventions = await Promise.all(
    folders.flatMap((dir) => CONVENTIONS.map((name) => findFile(run.dir, dir, name))),
  );
  const others = (['plan.md', 'SPEC.md', 'survey.md'] as const).map(
    (name) => found[name] ?? (drafted.includes(name) && !isDraft(task) ? name : null),
  );
  const phase = (upcoming ?? rounds.at(-1))?.phase;
  const subject = upcoming ? { key: '', title: upcoming.phase.title, files: [] } : task;

  const documents: Surroundings['documents'] = [];
  for (const name of [...conventions, ...others.filter((path) => path !== file), isDraft(task) ? file : null]) {
    // One that can't be read is not worth failing a task for.
    const whole =
      name &&
      (await readDocument(run, name).catch((error) => (error instanceof Problem ? null : Promise.reject(error))));
    if (!name || !whole) continue;
    const isWhole = !phase || isDraft(task) || conventions.includes(name);
    const text = (isWhole ? whole.slice(0, WHOLE_LENGTH) : excerptOf(whole, subject, phase)).trim();
    if (text && !documents.some((other) => other.text === text)) documents.push({ name, text });
  }
  return documents;
}
