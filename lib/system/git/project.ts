// A project is a repository, or one folder of it. Git names paths from the top; everything else, from the project.
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Run } from '../../core/rules/state/run.ts';
import { pathsIn, readFileAt } from './git.ts';

export interface Project {
  /** The top of the user's checkout. */
  repo: string;
  /** Empty when the project is the whole repository. */
  subfolder: string;
}

export const projectOf = ({ dir, subfolder = '' }: Pick<Run, 'dir' | 'subfolder'>): Project => ({
  repo: subfolder ? dir.slice(0, -subfolder.length - 1) : dir,
  subfolder,
});

export const isRepository = (dir: string) => existsSync(join(dir, '.git'));

export const fromTop = ({ subfolder }: Project, path: string) => posix.join(subfolder, path);

/** For a path as git names it, of which there may be tens of thousands. What lies outside the project starts with `../`. */
export function fromProject({ subfolder }: Project, path: string): string {
  const prefix = subfolder && `${subfolder}/`;
  return path.startsWith(prefix)
    ? path.slice(prefix.length).replace(/\/$/, '')
    : posix.relative(`/${subfolder}`, `/${path}`);
}

export const projectPaths = async (project: Project, commit: string, folder = '.') =>
  (await pathsIn(project.repo, commit, fromTop(project, folder))).map((path) => fromProject(project, path));

export const readProjectFile = (project: Project, commit: string, path: string) =>
  readFileAt(project.repo, commit, fromTop(project, path));
