import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';
import { english, inWords } from '../../../lib/core/messages/index.ts';
import { STEPS } from '../../../lib/kinds/design/schema.ts';
import { DEFAULT_MAX_ITERATIONS, MENU, REFERENCE_RATES } from '../../../lib/kinds/design/state.ts';
import { describeMenu } from '../../../lib/kinds/design/wording.ts';
import { percent, rateBar } from '../../../lib/project/browser/compare/wording.ts';
import { absolute } from '../../compare.ts';
import type { KindTools } from '../kind.ts';

const rate = z.number().min(0).max(100);

const stepResultSchema = z.object({
  successRate: rate.describe('The rate that was measured after the step.'),
  iteration: z.int().min(0).describe('How often this step has been taken.'),
  step: z.literal(STEPS).optional(),
  targetRate: rate.optional().describe("For reference only: reaching it changes nothing. By default the step's own."),
  maxIterations: z.int().min(1).default(DEFAULT_MAX_ITERATIONS),
  previousRates: z.array(rate).max(1000).default([]).describe('The earlier rates, the oldest first.'),
});

function describeStepResult({
  successRate,
  iteration,
  step,
  targetRate,
  maxIterations,
  previousRates,
}: z.infer<typeof stepResultSchema>) {
  const reference = targetRate ?? (step && REFERENCE_RATES[step]);
  const change = successRate - (previousRates.at(-1) ?? successRate);
  const trend = `${[...previousRates, successRate].map(percent).join(' → ')} (${change < 0 ? '' : '+'}${change.toFixed(1)})`;
  return [
    `${step ? `Step ${step}, iteration` : 'Iteration'} ${iteration} of ${maxIterations}`,
    `${rateBar(successRate)}${reference === undefined ? '' : `  (reference: ${reference}%)`}`,
    ...(previousRates.length > 0 ? [trend] : []),
    ...(iteration >= maxIterations ? ['This step has been taken as often as it may be.'] : []),
    '',
    'What next?',
    english(describeMenu()),
  ].join('\n');
}

function add(server: McpServer): void {
  server.registerTool(
    'format_step_result',
    {
      description:
        "Format a design step's result with the menu. Show it to the user as it is, recommend nothing, and wait for their choice.",
      inputSchema: stepResultSchema,
      annotations: { readOnlyHint: true },
    },
    (given) => {
      const text = describeStepResult(given);
      return { structuredContent: { text, menu: inWords(MENU, 'en') }, content: [{ type: 'text', text }] };
    },
  );
}

export const tools: KindTools = {
  fields: {
    baseline: z
      .string()
      .overwrite((given) => given && absolute(given))
      .optional()
      .describe('For a design run: a Figma frame link, a URL, or an image or HTML file.'),
    route: z.string().optional().describe("For a design run: the page's path."),
  },
  add,
};
