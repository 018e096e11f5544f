import type { OwnFacts } from '../../reports/wording.ts';
import { formatStack } from '../../reports/wording.ts';

export const buildFacts: OwnFacts = {
  parsed: ({ input, parse }) => [
    `Input: ${input}`,
    `Industry: ${parse.industry}`,
    `Stack: ${formatStack(parse.techStack)}`,
    `Features (${parse.features.length}): ${parse.features.join(', ')}`,
  ],
  planned: ({ tasks, scenarios }) => [`Plan: ${tasks} section(s), ${scenarios} QA scenario(s)`],
};
