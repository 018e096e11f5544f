// The tools that keep no state and need no database.
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';
import { viewSchema } from '../../lib/api/request.ts';
import { comparisonSchema } from '../../lib/browser/compare/comparison.ts';
import { DEFAULT_MAX_ITERATIONS, MENU, REFERENCE_RATES, STEPS } from '../../lib/kinds/design/state.ts';
import { describeComparison, describeMenu, percent, rateBar } from '../../lib/kinds/design/wording.ts';
import { compareGiven } from '../compare.ts';

const rate = z.number().min(0).max(100);
const source = z.string().min(1).max(4096);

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
    describeMenu(),
  ].join('\n');
}

export function addDesignTools(server: McpServer): void {
  server.registerTool(
    'compare_page',
    {
      description:
        'Compare a page with a design. Gives rates from 0 to 100, the regions that differ, and the elements that differ.',
      inputSchema: viewSchema.extend({
        baseline: source.describe('A Figma frame link, a URL, or the path of a PNG, JPEG, WebP or HTML file.'),
        target: source.describe('A URL, or the path of an image or an HTML file.'),
        includeDiff: z.boolean().default(false).describe('Also return the diff image.'),
        refresh: z.boolean().default(false).describe('Ask Figma again, instead of using the frame that was kept.'),
      }),
      outputSchema: comparisonSchema,
      annotations: { readOnlyHint: true },
    },
    async ({ baseline, target, includeDiff, ...options }) => {
      const { comparison, diff } = await compareGiven(baseline, target, options);
      const image = { type: 'image', mimeType: 'image/png', data: diff.toString('base64') } as const;
      const text = { type: 'text', text: describeComparison(comparison) } as const;
      return { structuredContent: comparison, content: includeDiff ? [text, image] : [text] };
    },
  );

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
      return { structuredContent: { text, menu: MENU }, content: [{ type: 'text', text }] };
    },
  );
}
