// The MCP tool that compares pictures keeps no state, and needs no database.
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';
import { english } from '../../lib/core/messages/index.ts';
import { comparisonSchema } from '../../lib/project/browser/compare/comparison.ts';
import { viewSchema } from '../../lib/project/browser/compare/view.ts';
import { describeComparison } from '../../lib/project/browser/compare/wording.ts';
import { compareGiven } from '../compare.ts';

const source = z.string().min(1).max(4096);

export function addCompareTool(server: McpServer): void {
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
      const text = { type: 'text', text: english(describeComparison(comparison)) } as const;
      return { structuredContent: comparison, content: includeDiff ? [text, image] : [text] };
    },
  );
}
