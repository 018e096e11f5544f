import { z } from 'zod';
import { aboutFlaw, isBreaking, pageFlawSchema } from '../../browser/pages/flaws.ts';
import { inWords } from '../../messages/index.ts';
import type { Language } from '../../messages/message.ts';
import { type Brief, briefSchema } from '../../plans/brief.ts';
import { attachmentArtifact } from '../../rules/paths.ts';
import type { Run } from '../../rules/state/run.ts';
import { handoverOf, pageRemarks, pagesOf } from './pages.ts';
import { briefOf, buildOf } from './state.ts';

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
  visit: visitSchema.optional(),
  brief: briefSchema.optional().describe("The planner's reading of a build run's request."),
  attachments: z.array(z.string()).optional().describe("The artifacts that came with a build run's request."),
};

export function buildJson(run: Run, language: Language) {
  const pages = pagesOf(run)?.map(({ isEmpty, flaws, ...page }) => ({
    ...page,
    empty: isEmpty,
    flaws: flaws.map((flaw) => ({ kind: flaw.kind, broken: isBreaking(flaw), text: aboutFlaw(flaw) })),
  }));
  const { commands = [] } = handoverOf(run) ?? {};
  return {
    ...(commands.length > 0 && { startCommands: commands }),
    brief: briefOf(run),
    attachments: buildOf(run).attachments?.map(attachmentArtifact),
    followsUp: buildOf(run).followUp?.requests ?? [],
    visit: pages && inWords({ pages, remarks: pageRemarks(run) }, language),
  };
}

declare module '../../api/run.ts' {
  interface RunJson {
    visit?: z.infer<typeof visitSchema>;
    brief?: Brief;
    attachments?: string[];
  }
}
