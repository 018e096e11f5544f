import { say } from '../../../core/messages/index.ts';
import { addJob, notePrepared } from '../../../core/rules/draft.ts';
import type { KindRules } from '../../../core/rules/kind-rules.ts';
import { hasLanded } from '../../../core/rules/outcome.ts';
import { playedBy, shortfallsOn } from '../../../core/rules/pages.ts';
import { CONFIG_FILE, DOCS, isIn, PROPOSAL_FILE } from '../../../core/rules/paths.ts';
import { judgeByChecks } from '../../../core/rules/phases/checks.ts';
import { noteSurvey, PROPOSAL, settleBeside } from '../../../core/rules/phases/readiness.ts';
import { REPORT_PHASE } from '../../../core/rules/phases/report.ts';
import { makesPlan } from '../../../core/rules/roles.ts';
import { isPlanned } from '../../../core/rules/run.ts';
import { isPlanFile } from '../../../project/plans/plan.ts';
import { changeSays } from '../messages/index.ts';
import type { ChangeDraft, ChangeTypes, Pictures } from '../state.ts';
import { implementation, planning } from './tasks.ts';

function testing(draft: ChangeDraft): void {
  const { run } = draft;
  const hasChanges = run.tasks.some((task) => hasLanded(task) && task.spec.type !== 'merge');
  const isShown = run.tasks.some((task) => hasLanded(task) && playedBy(task).length > 0);
  if (hasChanges && !isShown && run.project.start && !run.own.pictures && !run.stopped) addJob(draft, 'picture_pages');
  else judgeByChecks(draft, changeSays.noChecks({ configFile: CONFIG_FILE }));
}

function notePictures({ run }: ChangeDraft, pictures: Pictures): void {
  run.own.pictures = pictures;
}

export const rules: KindRules<ChangeTypes> = {
  folder: 'shared',
  startsApp: false,
  phases: {
    planning: { title: say.phase.preparing, next: planning },
    implementation: { title: say.phase.changing, next: implementation },
    testing: { title: say.phase.checking, next: testing },
    report: REPORT_PHASE,
  },
  background: { next: settleBeside, wakeAt: () => Infinity },
  done: { prepare: notePrepared, survey: noteSurvey, picture_pages: notePictures },
  failed: { picture_pages: (draft, problem) => notePictures(draft, { pages: [], problem }) },
  mayChange(_run, task, path) {
    if (task.key === PROPOSAL) return path === PROPOSAL_FILE;
    if (makesPlan(task)) return isPlanFile(path);
    return task.spec.type === 'merge' || (!isIn(DOCS, path) && path !== CONFIG_FILE);
  },
  assess: ({ tasks, own }) => ({
    isAccepted: tasks.some(isPlanned),
    shortfalls: shortfallsOn(own.pictures?.pages ?? []),
    headlines: { FAILED: changeSays.nothingChanged },
  }),
};
