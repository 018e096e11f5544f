// A workflow run takes the steps that a user has written down in a file.

import { prepare } from '../../jobs/prepare.ts';
import { survey } from '../../jobs/survey.ts';
import { evidenceOfTasks } from '../../rules/evidence.ts';
import type { Kind } from '../kind.ts';
import { brief } from './jobs/briefing.ts';
import { cancelChildren, child } from './jobs/child.ts';
import { command } from './jobs/command.ts';
import { takeUp } from './jobs/take-up.ts';
import { workflowJson, workflowSchema } from './json.ts';
import { workflowSays } from './messages/index.ts';
import { discardedIn, outputsSection, proposalOf, stepsSection } from './report.ts';
import { requestIn, type WorkflowRequest, workflowRequestSchema } from './request.ts';
import { routes } from './routes.ts';
import { course } from './rules/course.ts';
import { open } from './start.ts';
import { flowSchema } from './state.ts';
import { facts } from './wording.ts';

export const workflow: Kind<WorkflowRequest> = {
  name: 'workflow',
  summary: 'a routine from `.zeus/workflows`, named in `workflow`, with its `inputs`',
  request: workflowRequestSchema,
  open,
  inChat: { words: ['workflow', '워크플로', '워크플로우'], usage: workflowSays.inChat, read: requestIn },
  state: flowSchema,
  decisions: ['step_question', 'step_cut_short', 'step_relayed'],
  course,
  work: {
    jobs: { prepare: (context) => prepare(context), survey, command, local_command: command, take_up: takeUp, child },
    travelling: { command: [], take_up: [] },
    brief,
    close: cancelChildren,
  },
  views: {
    json: {
      shape: { workflow: workflowSchema.optional() },
      of: (run, language) => ({ workflow: workflowJson(run, language) }),
    },
    facts,
    evidence: evidenceOfTasks,
    opening: stepsSection,
    sections: (run, writer) => [outputsSection(run, writer)],
    left: discardedIn,
    proposal: proposalOf,
  },
  routes,
};
