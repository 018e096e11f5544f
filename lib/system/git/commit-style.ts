// How commits are made in a repository: by whom, whether signed, in what style and past which hooks.

import { access, constants } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { CommitStyle, ProjectConfig } from '../../core/rules/state/project.ts';
import { tryGit } from './git.ts';
import { isRepository } from './project.ts';
import { hasSubmodules } from './submodules.ts';

const COMMIT_HOOKS = ['pre-commit', 'prepare-commit-msg', 'commit-msg'];
const CONVENTIONAL = /^(?:feat|fix|docs|style|refactor|perf|test|build|ci|chore|revert)(?:\([^)]*\))?!?: /;

const ask = async (repo: string, ...args: string[]) => {
  const { ok, stdout } = await tryGit(repo, args, { asUser: true });
  return ok ? stdout : '';
};

/** The programs that `git commit` would run in the user's checkout, by name. */
export async function commitHooks(repo: string): Promise<Map<string, string>> {
  const folder = isRepository(repo) && (await ask(repo, 'rev-parse', '--git-path', 'hooks'));
  const found = new Map<string, string>();
  for (const name of folder ? COMMIT_HOOKS : []) {
    const program = join(resolve(repo, folder || ''), name);
    await access(program, constants.X_OK).then(
      () => found.set(name, program),
      () => {},
    );
  }
  return found;
}

function styleOf(subjects: string[]): Pick<CommitStyle, 'isConventional' | 'isLowerCase'> {
  const most = (pattern: RegExp, among: string[]) =>
    among.filter((subject) => pattern.test(subject)).length > among.length / 2;
  const latin = subjects.map((subject) => subject.replace(CONVENTIONAL, '')).filter((rest) => /^[a-z]+ /i.test(rest));
  return { isConventional: most(CONVENTIONAL, subjects), isLowerCase: most(/^[a-z]/, latin) };
}

/** `repo` need not be a repository yet. Where git knows no identity, Zeus uses its own. */
export async function readCommitStyle(repo: string, { commit = {} }: ProjectConfig): Promise<CommitStyle> {
  const [identity, signs, log, hooks] = await Promise.all([
    ask(repo, '-c', 'user.useConfigOnly=true', 'var', 'GIT_AUTHOR_IDENT'),
    ask(repo, 'config', '--type=bool', 'commit.gpgSign'),
    ask(repo, 'log', '-50', '--no-merges', '--no-show-signature', '--format=%ae %s'),
    commitHooks(repo),
  ]);
  const user = /^.*>/.exec(identity)?.[0];
  const subjects = log.split('\n').flatMap((row) => (/^\S*\[bot\]/.test(row) ? [] : row.replace(/^\S* /, '') || []));
  return {
    ...styleOf(subjects),
    author: commit.author ?? user,
    committer: user ?? commit.author,
    hasTrailer: commit.trailer ?? true,
    signs: signs === 'true',
    hasHooks: hooks.size > 0,
    hasSubmodules: await hasSubmodules(repo),
  };
}

const TYPES: [string, RegExp][] = [
  ['fix', /^(fix|repair|mend|correct)\b|버그|고치|고친/i],
  ['refactor', /^(refactor|rename|extract|simplify)\b|리팩[터토]링/i],
  ['test', /^(test\b|(add|write) (\w+ )?tests?\b)|테스트 ?(추가|작성)$/i],
  ['docs', /^(document|tick)\b|^(add|update|write) (the )?(readme|docs|documentation)\b|문서/i],
];

/** A title as the repository's own commits would have it. */
export function styled(title: string, { isConventional, isLowerCase }: Partial<CommitStyle> = {}): string {
  if (CONVENTIONAL.test(title)) return title;
  const words = isLowerCase ? title.replace(/^[A-Z](?=[a-z]*(\s|$))/, (letter) => letter.toLowerCase()) : title;
  if (!isConventional) return words;
  const type = TYPES.find(([, pattern]) => pattern.test(title))?.[0] ?? 'feat';
  return `${type}: ${words.replace(/\.$/, '').replace(/^(fix|refactor) (?=\S)/i, '')}`;
}
