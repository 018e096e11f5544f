import { sectionKeyOf } from '../../../plans/plan.ts';
import type { Course } from '../../../rules/course.ts';
import type { Draft } from '../../../rules/draft.ts';
import { CONFIG_FILE, DOCS, isIn, PROPOSAL_FILE } from '../../../rules/paths.ts';
import { judgeByChecks } from '../../../rules/phases/checks.ts';
import { parsing } from '../../../rules/phases/parsing.ts';
import { PROPOSAL } from '../../../rules/phases/readiness.ts';
import { report } from '../../../rules/phases/report.ts';
import { makesPlan } from '../../../rules/roles.ts';
import type { Phase } from '../../../rules/run.ts';
import { sectionOf } from '../../../rules/task.ts';
import { milestoneSays } from '../messages/index.ts';
import { hasApprovedDrafts, milestoneOf, orderFile } from '../state.ts';
import { implementation, sectionsWritten, surveyed, ticked, tickFailed } from './implementation.ts';
import { isDraft, phaseRead, planFailed, planning, prepared } from './planning.ts';

const testing = (draft: Draft) => judgeByChecks(draft, milestoneSays.noChecks({ configFile: CONFIG_FILE }));

const phases: Record<Phase, (draft: Draft) => void> = { parsing, planning, implementation, testing, report };

export const course: Course = {
  makesProject: false,
  ownsPlan: false,
  startsApp: false,
  next(draft) {
    const { phase, stopped } = draft.run;
    // A run that is stopped later still ticks what has landed.
    if (stopped && phase === 'planning') planFailed(draft, stopped);
    else phases[phase](draft);
  },

  done: { prepare: prepared, read_phase: phaseRead, survey: surveyed, write_sections: sectionsWritten, tick: ticked },
  failed: { read_phase: planFailed, tick: tickFailed },
  mayChange(run, task, path) {
    const { file, drafted, upcoming } = milestoneOf(run);
    if (isDraft(task)) return drafted.some((name) => name === path);
    if (task.key === PROPOSAL) return path === PROPOSAL_FILE;
    if (makesPlan(task)) return path === orderFile(upcoming?.phase.id ?? '');
    return isIn(DOCS, path) ? sectionKeyOf(path) === sectionOf(task) : path !== file && path !== CONFIG_FILE;
  },
  isPastTasks: (run) => run.phases.implementation.step === 'tick',
  hasOwnWork: (run) => hasApprovedDrafts(milestoneOf(run)),
  applied({ run }, { conflicts }) {
    if (conflicts) milestoneOf(run).conflicts = conflicts;
  },
};
