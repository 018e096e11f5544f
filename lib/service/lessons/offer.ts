// Lessons as a change to AGENTS.md, on a branch of its own. The user's checkout is not touched.

import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { say } from '../../core/messages/index.ts';
import { Problem } from '../../core/messages/problem.ts';
import { essenceOf } from '../../project/plans/loose.ts';
import type { OfferedJson } from '../../shared/api/lessons.ts';
import { readCommitStyle } from '../../system/git/commit-style.ts';
import { git, readFileAt } from '../../system/git/git.ts';
import { commitAs } from '../../system/git/own-commits.ts';
import { freeBranchName } from '../../system/git/repository.ts';
import { removeTree } from '../../system/machine/remove-tree.ts';
import type { Database } from '../store/database.ts';
import { lessonsIn } from './manage.ts';

const FILE = 'AGENTS.md';
const HEADING = '## Lessons';
const MOST_OFFERED = 30;

/** Many repositories keep one file, and link the other agents' names to it. */
async function fileAt(repo: string, commit: string): Promise<string> {
  const isLink = (await git(repo, ['ls-tree', commit, '--', FILE])).startsWith('120000');
  const target = isLink ? posix.normalize((await readFileAt(repo, commit, FILE)) ?? '') : FILE;
  if (/^(\/|\.\.)/.test(target)) throw new Problem(422, 'path_outside', say.project.leadsOut({ path: FILE }));
  return target;
}

/** Under the heading, which is added at the end if the text lacks it. Its line ends stay as they are. */
export function withLessons(given: string, lessons: string[]): string {
  const end = given.includes('\r\n') ? '\r\n' : '\n';
  const text = given.trim() && given.trimEnd() + end;
  const items = lessons.map((lesson) => `- ${lesson}${end}`).join('');
  const found = /^#+ +lessons[ \t]*\r?\n\s*/im.exec(text);
  if (!found) return `${text && text + end}${HEADING}${end}${end}${items}`;
  const at = found.index + found[0].length;
  const rest = text.slice(at);
  return text.slice(0, at) + items + (/^([-*+] |$)/.test(rest) ? '' : end) + rest;
}

async function treeWith(repo: string, commit: string, path: string, text: string): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'zeus-index-'));
  try {
    const env = { GIT_INDEX_FILE: join(folder, 'index') };
    const blob = await git(repo, ['hash-object', '-w', '--stdin'], { input: text });
    await git(repo, ['read-tree', commit], { env });
    await git(repo, ['update-index', '--add', '--cacheinfo', '100644', blob, path], { env });
    return await git(repo, ['write-tree'], { env });
  } finally {
    await removeTree(folder);
  }
}

/** By default those that are pinned or, if none is, those that an agent or a person wrote. */
export async function offerLessons(db: Database, repo: string, ids?: string[]): Promise<OfferedJson> {
  const { lessons } = await lessonsIn(db, repo);
  const unknown = ids?.find((id) => !lessons.some((lesson) => lesson.id === id));
  if (unknown) throw new Problem(404, 'no_such_lesson', say.lesson.noSuchLesson({ id: unknown }));
  const hasPins = lessons.some(({ pinned }) => pinned);
  const wanted = lessons.filter(
    ({ id, pinned, source }) => ids?.includes(id) ?? (hasPins ? pinned : source === 'agent' || source === 'person'),
  );
  const head = await git(repo, ['rev-parse', '--verify', 'HEAD']);
  const path = await fileAt(repo, head);
  const before = (await readFileAt(repo, head, path)) ?? '';
  const added = wanted
    .map(({ text }) => text)
    .filter((text) => !essenceOf(before).includes(essenceOf(text)))
    .slice(0, MOST_OFFERED);
  if (added.length === 0) throw new Problem(409, 'nothing_to_propose', say.lesson.nothingToOffer({ path }));

  const commitStyle = await readCommitStyle(repo, {});
  const subject = commitStyle?.isConventional ? `docs: add lessons to ${path}` : `Add lessons to ${path}`;
  const commit = await commitAs(
    repo,
    commitStyle,
    await treeWith(repo, head, path, withLessons(before, added)),
    [head],
    subject,
  );
  const branch = await freeBranchName(repo, 'lessons');
  await git(repo, ['branch', branch, commit]);
  return { branch, path, added };
}
