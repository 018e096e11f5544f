// The files that differ between two commits, each with its diff unless that is too large for a page.

import { git, gitPaths } from './git.ts';

export interface DiffLimits {
  lines: number;
  fileLines: number;
  fileLength: number;
  files: number;
}

export interface FileDiff {
  path: string;
  added: number;
  removed: number;
  /** Its blob, or zeros once it is deleted. */
  version: string;
  diff: string | null;
}

const DIFF = [
  'diff',
  '--no-ext-diff',
  '--no-color',
  '--no-renames',
  '--no-relative',
  '--submodule=short',
  '-O/dev/null',
  '--src-prefix=a/',
  '--dst-prefix=b/',
];

const literal = (paths: string[]) => ['--', ...paths.map((path) => `:(literal)${path}`)];

/** The smallest files get their diffs first. `isWanted` can leave one without. */
export async function rangeDiff(
  repo: string,
  range: [base: string, tip: string],
  limits: DiffLimits,
  isWanted: (path: string) => boolean = () => true,
): Promise<FileDiff[]> {
  const command = [...DIFF, ...range];
  const [counts, raw] = await Promise.all([
    gitPaths(repo, [...command, '--numstat', '-z']),
    gitPaths(repo, [...command, '--raw', '--no-abbrev', '-z']),
  ]);
  const files = counts.map((row, index) => {
    const [added, removed, ...path] = row.split('\t');
    const [, , , version = '', status] = raw[2 * index]?.split(' ') ?? [];
    const file: FileDiff = {
      path: path.join('\t'),
      added: Number(added) || 0,
      removed: Number(removed) || 0,
      version,
      diff: null,
    };
    // Git gives a file that has become a link, or the reverse, as two diffs.
    return { file, lines: file.added + file.removed, pieces: status === 'T' ? 2 : 1 };
  });
  const fitting = files.filter(({ file, lines }) => isWanted(file.path) && lines <= limits.fileLines);
  let total = 0;
  const shown = new Set(
    fitting
      .toSorted((a, b) => a.lines - b.lines)
      .slice(0, limits.files)
      .filter(({ lines }) => {
        total += lines;
        return total <= limits.lines;
      }),
  );
  const paths = [...shown].map(({ file }) => file.path);
  const pieces = paths.length > 0 ? (await git(repo, [...command, ...literal(paths)])).split(/^(?=diff --git )/m) : [];
  // A path also stands for the folder that has taken its place.
  for (const one of files.filter(({ file }) => paths.some((path) => `${file.path}/`.startsWith(`${path}/`)))) {
    const diff = pieces.splice(0, one.pieces).join('');
    if (shown.has(one) && diff.length <= limits.fileLength) one.file.diff = diff.endsWith('\n') ? diff : `${diff}\n`;
  }
  return files.map(({ file }) => file);
}
