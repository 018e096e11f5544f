// A milestone run carries out a phase of the plan that a repository already has.

import type { z } from 'zod';
import { evidenceOfTasks } from '../../core/rules/evidence.ts';
import { prepare } from '../../shared/jobs/prepare.ts';
import { survey } from '../../shared/jobs/survey.ts';
import { projectOf, readProjectFile } from '../../system/git/project.ts';
import type { Kind } from '../kind.ts';
import { plannerProblems } from './jobs/planner-problems.ts';
import { promptParts } from './jobs/prompt-parts.ts';
import { readPhase } from './jobs/read-phase.ts';
import { tick } from './jobs/tick.ts';
import { writeSections } from './jobs/write-sections.ts';
import { milestoneJson, milestoneSchema } from './json.ts';
import { documentsOf } from './plan/documents.ts';
import { applyAndTick } from './plan/tick-file.ts';
import { milestoneProposal, milestoneSections } from './report.ts';
import { type MilestoneRequest, milestoneRequestSchema } from './request.ts';
import { routes } from './routes.ts';
import { rules } from './rules/kind-rules.ts';
import { milestoneStateSchema } from './schema.ts';
import { open } from './start.ts';
import type { MilestoneTypes } from './state.ts';
import { milestonePart } from './state-file.ts';
import { leftForPeople, milestoneFacts } from './wording.ts';

export const milestone: Kind<MilestoneTypes, MilestoneRequest, { milestone: z.infer<typeof milestoneSchema> }> = {
  name: 'milestone',
  summary: 'the next phase of a plan',
  request: milestoneRequestSchema,
  open,
  asStep: { fields: ['description', 'file', 'phase', 'all'], fixed: { yes: true } },
  state: milestoneStateSchema,
  decisions: ['confirm_phase', 'approve_drafts', 'give_to_agents'],
  rules,
  work: {
    jobs: {
      prepare: async (context) => prepare(context, await documentsOf(context.run)),
      survey: (context) => survey(context, { mayGoAhead: true }),
      read_phase: readPhase,
      write_sections: writeSections,
      tick,
    },
    promptParts,
    inspectPlan: async (context, { commit }) => ({ problems: await plannerProblems(context, commit) }),
    apply: applyAndTick,
  },
  views: {
    json: {
      shape: { milestone: milestoneSchema.optional() },
      of: (run, language) => ({ milestone: milestoneJson(run.own, language) }),
    },
    facts: milestoneFacts,
    stateFile: milestonePart,
    async plan(run, commit) {
      const { file: path } = run.own;
      const text = await readProjectFile(projectOf(run), commit, path);
      return { files: text ? [{ path, text, task: null, scenarios: [] }] : [] };
    },
    evidence: evidenceOfTasks,
    review: () => ({}),
    proposal: milestoneProposal,
    sections: milestoneSections,
    left: (run) => [...run.own.conflicts, ...leftForPeople(run.own.begun)],
  },
  routes,
};
