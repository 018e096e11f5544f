// A change run takes a request or an issue to a branch in the user's repository.

import type { z } from 'zod';
import { evidenceOfTasks } from '../../core/rules/evidence.ts';
import { picturesOf } from '../../core/rules/pages.ts';
import { SECTIONS } from '../../core/rules/paths.ts';
import { prepare } from '../../shared/jobs/prepare.ts';
import { survey } from '../../shared/jobs/survey.ts';
import type { Kind } from '../kind.ts';
import { close } from './jobs/close.ts';
import { picturePages } from './jobs/pictures.ts';
import { inspectPlan, readPlan } from './jobs/plan.ts';
import { promptParts } from './jobs/prompt-parts.ts';
import { changeJson, changeSchema, pagesIn } from './json.ts';
import { changeSays } from './messages/index.ts';
import { changeProposal, changeSections } from './report.ts';
import { type ChangeRequest, changeRequestSchema, ISSUE } from './request.ts';
import { rules } from './rules/kind-rules.ts';
import { open } from './start.ts';
import { type ChangeTypes, changeStateSchema, planOf } from './state.ts';

export const change: Kind<ChangeTypes, ChangeRequest, { change: z.infer<typeof changeSchema> }> = {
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
  rules,
  work: {
    jobs: {
      prepare: (context) => prepare(context),
      survey: (context) => survey(context, { mayGoAhead: true }),
      picture_pages: picturePages,
    },
    // Without Chromium there are no pictures, and the run goes on.
    portableJobs: { picture_pages: [] },
    promptParts,
    inspectPlan,
    readDocument: readPlan,
    close,
  },
  views: {
    json: {
      shape: { change: changeSchema.optional() },
      of: (run, language) => ({ change: changeJson(run, language), followsUp: run.own.earlier }),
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
    review: (run) => ({ pages: pagesIn(run) }),
    proposal: changeProposal,
    left(run) {
      const cause = run.own.pictures?.problem;
      return cause ? [changeSays.notPictured({ cause })] : [];
    },
    pictures: (run) => picturesOf(pagesIn(run)),
  },
};
