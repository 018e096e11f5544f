// Finds and reads a project's plan and the documents beside it, as they stand on disk.

import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import { fromTop, projectOf, readProjectFile } from '../../../git/project.ts';
import { inside } from '../../../machine/inside.ts';
import { orMissing, Problem } from '../../../messages/problem.ts';
import { milestoneOf, type Run } from '../../../rules/run.ts';
import { DOCUMENT_NAMES, type DocumentName } from '../state.ts';
import { type Checklist, parseChecklist } from './checklist/checklist.ts';

const MAX_PLAN_BYTES = 5 * 1024 * 1024;
const MAX_CHECKBOXES = 50_000;

/** What Spec Kit and OpenSpec call these documents, in the folder of their `tasks.md`. */
const BESIDE_TASKS: Partial<Record<DocumentName, string[]>> = {
  'SPEC.md': ['spec.md', 'proposal.md'],
  'plan.md': ['plan.md', 'design.md'],
  'survey.md': ['survey.md', 'research.md'],
};

/** A file of this name in any letter case, as a path from `dir`. */
export async function findFile(dir: string, folder: string, name: string): Promise<string | null> {
  const entries = (await readdir(join(dir, folder), { withFileTypes: true }).catch(orMissing)) ?? [];
  const found = entries.filter((entry) => !entry.isDirectory() && entry.name.toLowerCase() === name.toLowerCase());
  const [first, second] = found.map((entry) => join(folder, entry.name));
  if (second && name === 'milestone.md')
    throw new Problem(422, 'plan_ambiguous', `The project has both ${first} and ${second}. Name one with --file.`);
  return first ?? null;
}

/** The plan's real path within the project. Null when none was named and there is no `milestone.md`. */
export async function findPlan(dir: string, named: string | undefined): Promise<string | null> {
  const path = named ?? (await findFile(dir, '.', 'milestone.md'));
  if (path === null) return null;
  const real = await realpath(resolve(dir, path)).catch(() => null);
  if (!real || !(await stat(real)).isFile())
    throw new Problem(422, 'plan_missing', `There is no file ${path} in ${dir}.`);
  const inside = relative(dir, real);
  if (inside.startsWith('../'))
    throw new Problem(422, 'plan_missing', `The plan ${real} is outside the project ${dir}.`);
  return inside;
}

export type Documents = Record<DocumentName, string | null>;

export async function findDocuments(dir: string, plan: string | null): Promise<Documents> {
  const folder = dirname(plan ?? '.');
  const entries = DOCUMENT_NAMES.map(async (name) => {
    if (name === 'milestone.md') return [name, plan];
    const beside = folder === '.' ? [] : (BESIDE_TASKS[name] ?? []).map((other) => findFile(dir, folder, other));
    return [name, (await Promise.all([...beside, findFile(dir, '.', name)])).find(Boolean) ?? null];
  });
  return Object.fromEntries(await Promise.all(entries));
}

export const missingOf = (documents: Documents) => DOCUMENT_NAMES.filter((name) => !documents[name]);

/** Null when there is no such file. The text keeps its BOM, so that writing it back changes no byte. */
export async function readPlanText(dir: string, file: string): Promise<string | null> {
  const found = await stat(await inside(dir, file)).catch(orMissing);
  if (!found) return null;
  if (found.size > MAX_PLAN_BYTES) {
    const size = (found.size / 1024 / 1024).toFixed(1);
    throw new Problem(
      422,
      'plan_too_large',
      `${file} has ${size} MB, and a plan may have 5 MB. Split it into several.`,
    );
  }
  const bytes = await readFile(join(dir, file));
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Problem(422, 'plan_unreadable', `${file} is not UTF-8 text. Save it as UTF-8.`);
  }
}

export function checklistOf(file: string, text: string): Checklist {
  if ((text.match(/\[.?\]/g)?.length ?? 0) > MAX_CHECKBOXES) {
    const message = `${file} has more than ${MAX_CHECKBOXES.toLocaleString('en')} checkboxes. Split it into several.`;
    throw new Problem(422, 'plan_too_long', message);
  }
  const checklist = parseChecklist(text);
  if (checklist.phases.length > 0) return checklist;
  const why = checklist.warnings[0]?.text || 'Those in code blocks and comments do not count.';
  throw new Problem(422, 'plan_empty', `${file} has no checkboxes. Write each task as "- [ ] …". ${why}`);
}

/** One of a run's documents: from the disk, or from the run's branch while it is only a draft. */
export async function readDocument(run: Run, path: string): Promise<string | null> {
  const project = projectOf(run);
  const text = await readPlanText(project.repo, fromTop(project, path));
  const isDraft = text === null && milestoneOf(run).drafted.some((name) => name === path);
  return isDraft ? readProjectFile(project, `refs/heads/${run.branch}`, path) : text;
}
