import { isPlanFile } from '../../../plans/plan.ts';
import type { Course } from '../../../rules/course.ts';
import { addJob, type Draft, notePrepared } from '../../../rules/draft.ts';
import { CONFIG_FILE, DOCS, isIn, PROPOSAL_FILE } from '../../../rules/paths.ts';
import { judgeByChecks } from '../../../rules/phases/checks.ts';
import { parsing } from '../../../rules/phases/parsing.ts';
import { noteSurvey, PROPOSAL } from '../../../rules/phases/readiness.ts';
import { report } from '../../../rules/phases/report.ts';
import { makesPlan } from '../../../rules/roles.ts';
import { isPlanned, type Phase } from '../../../rules/run.ts';
import { changeSays } from '../messages/index.ts';
import { changeOf, type Pictures } from '../state.ts';
import { implementation, planning } from './tasks.ts';

function testing(draft: Draft): void {
  const { run } = draft;
  const hasChanges = run.tasks.some(({ commit, joins }) => commit && !joins);
  if (hasChanges && run.project.start && !changeOf(run).pictures && !run.stopped) addJob(draft, 'picture_pages');
  else judgeByChecks(draft, changeSays.noChecks({ configFile: CONFIG_FILE }));
}

function notePictures({ run }: Draft, pictures: Pictures): void {
  changeOf(run).pictures = pictures;
}

const phases: Record<Phase, (draft: Draft) => void> = { parsing, planning, implementation, testing, report };

export const course: Course = {
  makesProject: false,
  ownsPlan: false,
  startsApp: false,
  sharesFolder: true,
  next: (draft) => phases[draft.run.phase](draft),
  done: { prepare: notePrepared, survey: noteSurvey, picture_pages: notePictures },
  failed: { picture_pages: (draft, problem) => notePictures(draft, { pages: [], problem }) },
  mayChange(_run, task, path) {
    if (task.key === PROPOSAL) return path === PROPOSAL_FILE;
    if (makesPlan(task)) return isPlanFile(path);
    return task.joins !== undefined || (!isIn(DOCS, path) && path !== CONFIG_FILE);
  },
  isAccepted: ({ tasks }) => tasks.some(isPlanned),
};
