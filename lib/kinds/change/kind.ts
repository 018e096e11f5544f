// A change run takes a request or an issue to a branch in the user's repository.

import { prepare } from '../../jobs/prepare.ts';
import { survey } from '../../jobs/survey.ts';
import { evidenceOfTasks } from '../../rules/evidence.ts';
import { SECTIONS } from '../../rules/paths.ts';
import type { Kind } from '../kind.ts';
import { brief } from './jobs/briefing.ts';
import { picturePages } from './jobs/pictures.ts';
import { adviceIn, inspectPlan } from './jobs/plan.ts';
import { changeJson, changeSchema } from './json.ts';
import { changeSays } from './messages/index.ts';
import { changeProposal, changeSections, picturesSection } from './report.ts';
import { type ChangeRequest, changeRequestSchema, ISSUE } from './request.ts';
import { course } from './rules/course.ts';
import { open } from './start.ts';
import { changeOf, changeStateSchema, planOf } from './state.ts';

declare module '../../rules/decisions.ts' {
  interface OwnDecisions {
    confirm_change_plan: true;
  }
}

export const change: Kind<ChangeRequest> = {
  name: 'change',
  summary: 'a request or an issue in an existing repository',
  takesErrands: true,
  request: changeRequestSchema,
  open,
  asStep: { fields: ['description', 'issue', 'plan'] },
  inChat: {
    words: ['change', '변경'],
    usage: changeSays.inChat,
    read: (text) => (ISSUE.test(text) ? { issue: text } : { description: text }),
  },
  state: changeStateSchema,
  decisions: ['confirm_change_plan'],
  course,
  work: {
    jobs: { prepare: (context) => prepare(context), survey, picture_pages: picturePages },
    // Without Chromium there are no pictures, and the run goes on.
    travelling: { picture_pages: [] },
    brief,
    inspectPlan,
    adviceIn,
  },
  views: {
    json: {
      shape: { change: changeSchema.optional() },
      of: (run, language) => ({ change: changeJson(run, language), followsUp: changeOf(run).earlier }),
    },
    facts: {},
    plan: async (run) => ({
      files: (planOf(run)?.sections ?? []).map(({ key, title, text }) => ({
        path: `${SECTIONS}/${key}.md`,
        text,
        task: title,
        scenarios: [],
      })),
    }),
    evidence: evidenceOfTasks,
    sections: changeSections,
    proof: picturesSection,
    proposal: changeProposal,
    left(run) {
      const cause = changeOf(run).pictures?.problem;
      return cause ? [changeSays.notPictured({ cause })] : [];
    },
    pictures: (run) =>
      changeOf(run).pictures?.pages.flatMap(({ before, after }) => [before ?? [], after ?? []].flat()) ?? [],
  },
};
