import { wordIfKnown } from '../../messages/index.ts';
import type { OwnFacts } from '../../reports/wording.ts';
import { formatStack } from '../../reports/wording.ts';
import { buildSays } from './messages/index.ts';

export const buildFacts: OwnFacts = {
  parsed: ({ input, parse }) => [
    buildSays.input({ input }),
    buildSays.industry({ industry: wordIfKnown(parse.industry) }),
    buildSays.stack({ stack: formatStack(parse.techStack) }),
    buildSays.countedFeatures({ count: parse.features.length, features: parse.features.join(', ') }),
  ],
  planned: ({ tasks, scenarios }) => [buildSays.planned({ tasks, scenarios })],
};
