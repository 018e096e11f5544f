// A build run takes a description to a new project, and proves it in a browser.

import { restore } from '../../jobs/restore.ts';
import type { Kind } from '../kind.ts';
import { evidenceOf } from './evidence.ts';
import { additions } from './jobs/additions.ts';
import { brief } from './jobs/briefing.ts';
import { planFlaws } from './jobs/inspect-plan.ts';
import { prepareBuild } from './jobs/prepare.ts';
import { readBuildPlan } from './jobs/read-plan.ts';
import { startGate } from './jobs/start-gate.ts';
import { surveyBuild } from './jobs/survey.ts';
import { testApp } from './jobs/test.ts';
import { buildJson, buildShape } from './json.ts';
import { pageRemarks, picturesOf } from './pages.ts';
import { planAt } from './plan-editing.ts';
import { gallery, howToStart, scenariosSection, understood } from './report.ts';
import type { BuildRequest } from './request.ts';
import { buildRequestSchema } from './request.ts';
import { routes } from './routes.ts';
import { course } from './rules/course.ts';
import { buildSchema, upgrade } from './schema.ts';
import { followUp, open } from './start.ts';
import { buildPart } from './state-file.ts';
import { buildFacts } from './wording.ts';

export const build: Kind<BuildRequest> = {
  name: 'build',
  isDefault: true,
  summary: 'a new project',
  request: buildRequestSchema,
  open,
  followUp,
  state: buildSchema,
  upgrade,
  decisions: ['approve_plan', 'test_loop'],
  course,
  work: {
    jobs: {
      prepare: prepareBuild,
      read_plan: readBuildPlan,
      survey: surveyBuild,
      test: testApp,
      restore: (context) => restore(context, context.run.tests.commit, 'Roll back a repair that did harm'),
    },
    travelling: { test: ['chromium'] },
    brief,
    inspectPlan: planFlaws,
    additions,
    gate: startGate,
  },
  views: {
    json: { shape: buildShape, of: buildJson },
    facts: buildFacts,
    stateFile: buildPart,
    plan: planAt,
    evidence: evidenceOf,
    opening: gallery,
    left: pageRemarks,
    sections: (run, writer) => [howToStart(run, writer), understood(run, writer)],
    proof: scenariosSection,
    pictures: (run) => [...picturesOf(run), ...run.tests.scenarios.flatMap(({ screenshot }) => screenshot ?? [])],
  },
  routes,
};
