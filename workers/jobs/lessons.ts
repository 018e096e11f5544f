// The lessons that a turn is given, and those that it leaves.

import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { parseLessons } from '../../lib/agents/answers/lessons.ts';
import { english } from '../../lib/core/messages/index.ts';
import type { TurnResult } from '../../lib/core/rules/jobs.ts';
import { cut, MOST_PATHS } from '../../lib/core/rules/lessons.ts';
import { holdsSecret } from '../../lib/service/store/lesson-words.ts';
import { type JobContext, ownTask } from '../../lib/shared/jobs/context.ts';
import { fromTop } from '../../lib/system/git/project.ts';
import type { Worktree } from '../../lib/system/git/worktree-list.ts';
import type { Call } from './call-agent.ts';

const TEXT_READ = 4000;

/** Words that look like a file or a folder, from the top of the repository. */
const pathsIn = ({ pool }: JobContext, text: string) =>
  [...new Set(text.match(/[\p{L}\p{N}_.@-]+(?:\/[\p{L}\p{N}_.@[\]-]*)+|[\p{L}\p{N}_-]+(?:\.\w+)*\.[a-z]\w*/gu))]
    .map((word) => posix.normalize(fromTop(pool, word.replace(/[./]+$/, ''))))
    .filter((path) => !/^(\.\.?|\.zeus|\.git|node_modules)(\/|$)/.test(path));

export function lessonsFor(context: JobContext, commit: string, section: string): Promise<string[]> {
  const [{ run, pool }, task] = [context, ownTask(context)];
  const failure = task.failures.at(-1)?.gist?.slice(0, 300);
  const text = [english(task.title), failure, section || task.instructions, run.description]
    .join('\n')
    .slice(0, TEXT_READ);
  const paths = [...task.files.map((file) => fromTop(pool, file)), ...pathsIn(context, text)];
  return context.lessons.choose({ repo: pool.repo, commit, text, paths });
}

export async function lessonsIn(
  context: JobContext,
  { path: top }: Worktree,
  { written, answer }: Call,
): Promise<TurnResult['lessons']> {
  const lessons: TurnResult['lessons'] = [];
  for (const text of [written, answer].flatMap((source) => parseLessons(source ?? ''))) {
    const paths = pathsIn(context, cut(text)).filter((path) => existsSync(join(top, path)));
    if (!(await holdsSecret(text)))
      lessons.push({ text: cut(text), source: 'agent', paths: paths.slice(0, MOST_PATHS) });
  }
  return lessons;
}
