import { DOCS, isIn, SCENARIOS, SECTIONS } from '../documents/paths.ts';
import { isPlanFile, MAX_SECTIONS, type PlanFiles, sectionKeyOf, sectionText, textAt } from '../documents/plan.ts';
import { parseScenarios } from '../documents/scenarios.ts';
import { pathsIn, readFileAt } from './git.ts';

/** The plan as it is in a commit. With `section`, the other sections are not read. */
export async function readPlanFiles(repo: string, commit: string, section?: string): Promise<PlanFiles> {
  const wanted = (path: string) => section === undefined || [null, section].includes(sectionKeyOf(path));
  const paths = (await pathsIn(repo, commit, DOCS)).filter((path) => isPlanFile(path) && wanted(path));
  const files: PlanFiles = new Map();
  // A plan past the limit is refused on its count alone.
  const tooMany = paths.filter(sectionKeyOf).length > MAX_SECTIONS;
  for (const path of paths)
    files.set(path, tooMany && sectionKeyOf(path) ? '' : ((await readFileAt(repo, commit, path)) ?? ''));
  return files;
}

/** The project's own files, without Zeus's documents. */
export const codeFiles = async (repo: string, commit: string) =>
  (await pathsIn(repo, commit)).filter((path) => !isIn(DOCS, path) && !isIn('.claude/plans', path));

export const readScenarios = async (repo: string, commit: string) =>
  parseScenarios(textAt(await readPlanFiles(repo, commit, ''), SCENARIOS));

export const readSection = async (repo: string, commit: string, key: string) =>
  (await readFileAt(repo, commit, `${SECTIONS}/${key}.md`)) ?? sectionText(await readPlanFiles(repo, commit, key), key);
