import { DOCS, isIn, SCENARIOS, SECTIONS } from '../../core/rules/paths.ts';
import { filesIn } from '../../system/git/git.ts';
import { fromProject, fromTop, type Project, projectPaths, readProjectFile } from '../../system/git/project.ts';
import { isPlanFile, MAX_SECTIONS, type PlanFiles, sectionKeyOf, sectionText, textAt } from './plan.ts';
import { parseScenarios } from './scenarios.ts';

/** The plan as it is in a commit. With `section`, the other sections are not read. */
export async function readPlanFiles(project: Project, commit: string, section?: string): Promise<PlanFiles> {
  const wanted = (path: string) => section === undefined || [null, section].includes(sectionKeyOf(path));
  const found = (await filesIn(project.repo, commit, fromTop(project, DOCS)))
    .map(({ path, read }) => ({ path: fromProject(project, path), read }))
    .filter(({ path }) => isPlanFile(path) && wanted(path));
  const files: PlanFiles = new Map();
  // A plan past the limit is refused on its count alone.
  const tooMany = found.filter(({ path }) => sectionKeyOf(path)).length > MAX_SECTIONS;
  for (const { path, read } of found) files.set(path, tooMany && sectionKeyOf(path) ? '' : ((await read()) ?? ''));
  return files;
}

/** The project's own files, without Zeus's documents. */
export const codeFiles = async (project: Project, commit: string) =>
  (await projectPaths(project, commit)).filter((path) => !isIn(DOCS, path) && !isIn('.claude/plans', path));

export const readScenarios = async (project: Project, commit: string) =>
  parseScenarios(textAt(await readPlanFiles(project, commit, ''), SCENARIOS));

export const readSection = async (project: Project, commit: string, key: string) =>
  (await readProjectFile(project, commit, `${SECTIONS}/${key}.md`)) ??
  sectionText(await readPlanFiles(project, commit, key), key);
