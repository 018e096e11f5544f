// The plan of a run as the dashboard shows it, and the user's edits while it awaits approval.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Engine } from '../../engine/engine.ts';
import { folderMissing, isFolderMissing } from '../../engine/missing-folder.ts';
import { findCommit } from '../../git/git.ts';
import { projectOf, readProjectFile } from '../../git/project.ts';
import { Problem } from '../../messages/problem.ts';
import { isPlanFile, parsePlan, sectionKeyOf } from '../../plans/plan.ts';
import { readPlanFiles } from '../../plans/plan-files.ts';
import { PLAN, SCENARIOS } from '../../rules/paths.ts';
import type { Run } from '../../rules/run.ts';
import { heedsWords } from '../../rules/settings.ts';
import { getRun } from '../../store/read-runs.ts';
import { newScenarios } from './coverage.ts';
import { removalEdits, scenariosOfTasks } from './removal.ts';
import type { FileEdit } from './rules/plan-edit.ts';
import { isPlanEditable } from './rules/plan-edit.ts';

const SAVE_PATIENCE_MS = 60_000;

export async function planOf(run: Run) {
  if (isFolderMissing(run)) throw folderMissing(run);
  const project = projectOf(run);
  const commit = await findCommit(project.repo, `refs/heads/${run.branch}`);
  const isWritten = commit && (run.milestone || run.plan);
  const files = isWritten && !run.milestone ? await readPlanFiles(project, commit) : new Map<string, string>();
  const checklist = isWritten && run.milestone && (await readProjectFile(project, commit, run.milestone.file));
  if (checklist && run.milestone) files.set(run.milestone.file, checklist);
  const rank = (path: string) => [PLAN, SCENARIOS].indexOf(path.toLowerCase()) >>> 0;
  const editable = isPlanEditable(run);
  const owned = editable ? scenariosOfTasks(run, files) : null;
  return {
    commit,
    editable,
    takesText: heedsWords(run.settings),
    scenarios: editable ? newScenarios(run).map(({ id, title }) => ({ id, title })) : [],
    files: [...files]
      .sort(([a], [b]) => rank(a) - rank(b))
      .map(([path, text]) => ({
        path,
        text,
        task: run.plan?.sections.find(({ key }) => key === sectionKeyOf(path))?.title ?? null,
        scenarios: owned?.get(sectionKeyOf(path) ?? '') ?? [],
      })),
  };
}

/** Refuses an edit that would leave a plan which can't be carried out. Returns once the edit is on the branch. */
export async function editPlan(
  engine: Engine,
  id: string,
  { path, text, commit: seen, scenarios }: FileEdit & { commit?: string; scenarios?: string[] },
): Promise<void> {
  const { run } = await getRun(engine.db, id);
  const { commit, files } = await planOf(run);
  if (!isPlanFile(path) || (text === null && !sectionKeyOf(path)) || !path.startsWith('docs/zeus/'))
    throw new Problem(400, 'invalid', "Only the plan's own files can be edited, and only a section removed.");
  if (seen && seen !== commit) throw new Problem(409, 'plan_changed', 'The plan has changed since you read it.');
  const edited = new Map(files.map((file) => [file.path, file.text]));
  const removed = text === null ? files.find((file) => file.path === path) : undefined;
  const unknown = scenarios?.find((one) => !removed || !newScenarios(run).some((known) => known.id === one));
  if (unknown) throw new Problem(400, 'invalid', `${unknown} is not a scenario that can go with this edit.`);
  const also = removed && removalEdits(run, edited, sectionKeyOf(path) ?? '', scenarios ?? removed.scenarios);
  if (text === null) edited.delete(path);
  else edited.set(path, text);
  const { problems } = parsePlan(edited);
  if (problems.length > 0) throw new Problem(422, 'plan_invalid', problems.join(' '));

  await engine.request(id, { type: 'edit_plan', path, text, also });
  for (const deadline = Date.now() + SAVE_PATIENCE_MS; Date.now() < deadline; await sleep(100)) {
    if (!(await getRun(engine.db, id)).run.planEdit) return;
  }
}
