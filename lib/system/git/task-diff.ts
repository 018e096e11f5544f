import { parsePatch, type StructuredPatch } from 'diff';
import { commitOf } from '../../core/rules/outcome.ts';
import type { Run } from '../../core/rules/state/run.ts';
import type { Task } from '../../core/rules/state/task.ts';
import { workOf } from '../../core/rules/task.ts';
import { findCommit, git, gitPaths } from './git.ts';
import { projectOf } from './project.ts';
import { trackingRefsOf, workRef, workRefsOf } from './refs.ts';

/** What a page can show with ease. The largest files, which are mostly generated, are only named. */
const MAX_LINES = 10_000;
const MAX_FILE_LINES = 3000;
const MAX_FILE_LENGTH = 300_000;
const MAX_FILES = 300;

const pathOf = ({ isDelete, oldFileName, newFileName }: StructuredPatch) =>
  (isDelete ? oldFileName : newFileName)?.slice('a/'.length) ?? '';

export async function taskDiff(run: Run, task: Task): Promise<{ diff: string; omitted: string[] }> {
  const { repo } = projectOf(run);
  const ref = workRef(run, workOf(task));
  const isOnRemote = run.settings.remote && !run.closed;
  const commit = await findCommit(
    repo,
    commitOf(task) ?? (isOnRemote ? ref.replace(workRefsOf(run), `${trackingRefsOf(run)}/work`) : ref),
  );
  if (!commit || !(await findCommit(repo, `${commit}^`))) return { diff: '', omitted: [] };
  const command = [
    'diff',
    '--no-ext-diff',
    '--no-color',
    '--no-renames',
    '--src-prefix=a/',
    '--dst-prefix=b/',
    `${commit}^`,
    commit,
  ];
  const files = (await gitPaths(repo, [...command, '--numstat', '-z'])).map((row) => {
    const [added, removed, ...path] = row.split('\t');
    return { path: path.join('\t'), lines: Number(added) + Number(removed) || 0 };
  });
  const shown = new Set<string>();
  let total = 0;
  for (const { path, lines } of files.toSorted((a, b) => a.lines - b.lines).slice(0, MAX_FILES)) {
    total += lines;
    if (lines <= MAX_FILE_LINES && total <= MAX_LINES) shown.add(path);
  }
  const whole =
    shown.size > 0 ? await git(repo, [...command, '--', ...[...shown].map((path) => `:(literal)${path}`)]) : '';
  const parts = whole.split(/^(?=diff --git )/m);
  const long = parts.filter(({ length }) => length > MAX_FILE_LENGTH);
  return {
    diff: parts.filter((part) => !long.includes(part)).join(''),
    omitted: [...files.flatMap(({ path }) => (shown.has(path) ? [] : path)), ...long.flatMap(parsePatch).map(pathOf)],
  };
}
