// A milestone run carries out a phase of the plan that a repository already has.

import { projectOf, readProjectFile } from '../../git/project.ts';
import { prepare } from '../../jobs/prepare.ts';
import { survey } from '../../jobs/survey.ts';
import { evidenceOfTasks } from '../../rules/evidence.ts';
import type { Kind } from '../kind.ts';
import { brief } from './jobs/briefing.ts';
import { plannerProblems } from './jobs/planner-problems.ts';
import { readPhase } from './jobs/read-phase.ts';
import { tick } from './jobs/tick.ts';
import { writeSections } from './jobs/write-sections.ts';
import { milestoneJson, milestoneSchema } from './json.ts';
import { documentsOf } from './plan/documents.ts';
import { applyAndTick } from './plan/tick-file.ts';
import { milestoneProposal, milestoneSections } from './report.ts';
import type { MilestoneRequest } from './request.ts';
import { milestoneRequestSchema } from './request.ts';
import { routes } from './routes.ts';
import { course } from './rules/course.ts';
import { milestoneStateSchema, upgrade } from './schema.ts';
import { open } from './start.ts';
import { milestoneOf } from './state.ts';
import { milestonePart } from './state-file.ts';
import { leftForPeople, milestoneFacts } from './wording.ts';

export const milestone: Kind<MilestoneRequest> = {
  name: 'milestone',
  summary: 'the next phase of a plan',
  request: milestoneRequestSchema,
  open,
  asStep: { fields: ['description', 'file', 'phase', 'all'], fixed: { yes: true } },
  state: milestoneStateSchema,
  upgrade,
  decisions: ['confirm_phase', 'approve_drafts'],
  course,
  work: {
    jobs: {
      prepare: async (context) => prepare(context, await documentsOf(context.run)),
      survey,
      read_phase: readPhase,
      write_sections: writeSections,
      tick,
    },
    brief,
    inspectPlan: async (context, { commit }) => ({ problems: await plannerProblems(context, commit) }),
    apply: applyAndTick,
  },
  views: {
    json: {
      shape: { milestone: milestoneSchema.optional() },
      of: (run, language) => ({ milestone: milestoneJson(milestoneOf(run), language) }),
    },
    facts: milestoneFacts,
    stateFile: milestonePart,
    async plan(run, commit) {
      const { file: path } = milestoneOf(run);
      const text = await readProjectFile(projectOf(run), commit, path);
      return { files: text ? [{ path, text, task: null, scenarios: [] }] : [] };
    },
    evidence: evidenceOfTasks,
    proposal: milestoneProposal,
    sections: milestoneSections,
    left: (run) => [...milestoneOf(run).conflicts, ...leftForPeople(milestoneOf(run).rounds)],
  },
  routes,
};
