import { z } from 'zod';
import { inWords } from '../../core/messages/index.ts';
import type { Language } from '../../core/messages/message.ts';
import { attachmentArtifact } from '../../core/rules/paths.ts';
import { aboutFlaw, isBreaking, pageFlawSchema } from '../../project/browser/pages/flaws.ts';
import { briefSchema } from '../../project/plans/brief.ts';
import { parseJsonSchema } from '../../shared/api/request.ts';
import { handoverOf, pageRemarks, pagesOf } from './pages.ts';
import type { BuildRun } from './state.ts';

const visitSchema = z
  .object({
    pages: z.array(
      z.object({
        path: z.string(),
        empty: z.boolean().describe('False with the data that the scenarios left.'),
        desktop: z.string().nullable().describe('An artifact.'),
        phone: z.string().nullable().describe('An artifact.'),
        flaws: z.array(z.object({ kind: pageFlawSchema.shape.kind, broken: z.boolean(), text: z.string() })),
      }),
    ),
    remarks: z.array(z.string()).describe('What is left to do, although it does not bear on the result.'),
  })
  .describe('The pages that the scenarios of a build run reached, once none of them fails.');

export const buildShape = {
  parse: parseJsonSchema.optional().describe("What the parser read in a build run's description."),
  visit: visitSchema.optional(),
  brief: briefSchema.optional().describe("The planner's reading of a build run's request."),
  attachments: z.array(z.string()).optional().describe("The artifacts that came with a build run's request."),
};

export type BuildJson = z.infer<z.ZodObject<typeof buildShape>>;

export function buildJson(run: BuildRun, language: Language) {
  const pages = pagesOf(run)?.map(({ isEmpty, flaws, ...page }) => ({
    ...page,
    empty: isEmpty,
    flaws: flaws.map((flaw) => ({ kind: flaw.kind, broken: isBreaking(flaw), text: aboutFlaw(flaw) })),
  }));
  const { commands = [] } = handoverOf(run) ?? {};
  return {
    ...(commands.length > 0 && { startCommands: commands }),
    parse: run.own.parse,
    brief: run.own.plan?.brief,
    attachments: run.own.attachments?.map(attachmentArtifact),
    followsUp: run.own.followUp?.requests ?? [],
    visit: pages && inWords({ pages, remarks: pageRemarks(run) }, language),
  };
}
