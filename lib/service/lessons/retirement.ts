import { gitPaths, LITERAL, tryGit } from '../../system/git/git.ts';

/** Beyond this, the paths would not fit a command line, and git is asked about all. */
const MOST_NAMED = 300;

type Placed = { paths: string[]; pinned: boolean };

/**
 * Those whose files have all been deleted. A file that the commit never had may be on a branch that is still to be
 * merged, and keeps its lesson. So does a pin.
 */
export async function retiredAmong<T extends Placed>(repo: string, commit: string, lessons: T[]): Promise<Set<T>> {
  const placed = lessons.filter(({ paths, pinned }) => paths.length > 0 && !pinned);
  const among = (some: T[]) => {
    const paths = [...new Set(some.flatMap(({ paths }) => paths))];
    return paths.length > MOST_NAMED ? [] : ['--', ...paths];
  };
  if (placed.length === 0) return new Set();
  const { stdout } = await tryGit(
    repo,
    ['ls-tree', '-r', '-t', '--name-only', '-z', commit, ...among(placed)],
    LITERAL,
  );
  const present = new Set(stdout.split('\0'));
  const absent = placed.filter(({ paths }) => !paths.some((path) => present.has(path)));
  if (absent.length === 0) return new Set();
  const log = ['log', '--diff-filter=D', '--no-renames', '--name-only', '--format=', '-z', commit, ...among(absent)];
  const deleted = await gitPaths(repo, log, LITERAL).catch(() => []);
  const gone = new Set(
    deleted.flatMap((path) => path.split('/').map((_, index, parts) => parts.slice(0, index + 1).join('/'))),
  );
  return new Set(absent.filter(({ paths }) => paths.some((path) => gone.has(path))));
}
