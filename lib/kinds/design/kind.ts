// A design run brings one page in line with its design, a chosen step at a time.

import { MAX_IMAGE_BYTES } from '../../browser/compare/view.ts';
import { prepare } from '../../jobs/prepare.ts';
import { survey } from '../../jobs/survey.ts';
import { inWords } from '../../messages/index.ts';
import type { Kind } from '../kind.ts';
import { brief } from './jobs/briefing.ts';
import { fetchBaseline, measure, restoreIteration } from './jobs/measure.ts';
import { designJson, designSchema } from './json.ts';
import { designSays } from './messages/index.ts';
import { designSections } from './report.ts';
import type { DesignRequest } from './request.ts';
import { designRequestSchema } from './request.ts';
import { routes, UPLOAD_PATH } from './routes.ts';
import { course } from './rules/course.ts';
import { designStateSchema, upgrade } from './schema.ts';
import { open } from './start.ts';
import { designOf, iterationArtifacts } from './state.ts';
import { designFacts } from './wording.ts';

export const design: Kind<DesignRequest> = {
  name: 'design',
  summary: 'match a page to a design',
  request: designRequestSchema,
  open,
  asStep: { fields: ['description', 'baseline', 'route', 'maxIterations'], paths: ['baseline'] },
  state: designStateSchema,
  upgrade,
  decisions: ['design_menu'],
  course,
  work: {
    jobs: {
      prepare: (context) => prepare(context, designOf(context.run).rules),
      survey,
      measure,
      fetch_baseline: fetchBaseline,
      restore: restoreIteration,
    },
    travelling: { measure: ['chromium'] },
    brief,
  },
  views: {
    json: {
      shape: { design: designSchema.optional() },
      of: (run, language) => ({ design: designJson(inWords(designOf(run), language)) }),
    },
    facts: designFacts,
    evidence: () => [],
    sections: designSections,
    pictures(run) {
      const { page, diff } = iterationArtifacts(designOf(run).current);
      return [page, diff];
    },
  },
  routes,
  uploads: [
    {
      path: UPLOAD_PATH,
      maxBytes: MAX_IMAGE_BYTES,
      tooLarge: designSays.baselineTooLarge,
    },
  ],
};
