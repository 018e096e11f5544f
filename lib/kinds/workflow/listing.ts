import { z } from 'zod';
import { inWords } from '../../core/messages/index.ts';
import type { Language } from '../../core/messages/message.ts';
import { agentNameSchema } from '../../core/rules/settings.ts';
import type { Located } from '../../shared/folders/existing-project.ts';
import type { Kind } from '../kind.ts';
import { findFiles, readWorkflow, SOURCES } from './definition/files.ts';
import { typeOf } from './definition/inputs.ts';
import { agentsOf, inputSchema, TYPES } from './definition/schema.ts';
import { shippedInKorean } from './messages/shipped.ts';
import { callsAgents, shownPath } from './start.ts';

const MOST_LISTED = 200;

const listedSchema = z.object({
  name: z.string(),
  source: z.enum(SOURCES),
  file: z.string(),
  description: z.string().nullable(),
  inputs: z.array(inputSchema.required({ type: true }).extend({ name: z.string() })),
  steps: z.array(z.object({ id: z.string(), type: z.enum(TYPES), needs: z.array(z.string()) })),
  callsAgents: z.boolean(),
  agents: z.array(agentNameSchema).describe('Those that its steps name. A request has to allow them.'),
  mistakes: z.array(z.object({ line: z.int(), column: z.int(), text: z.string() })),
});
export type Listed = z.infer<typeof listedSchema>;

export const listingSchema = z.object({ dir: z.string(), workflows: z.array(listedSchema) });
export type Listing = z.infer<typeof listingSchema>;

export async function listing(home: string, project: Located, kinds: Kind[], language: Language): Promise<Listing> {
  const workflows = (await findFiles(home, project)).slice(0, MOST_LISTED).map(async (file): Promise<Listed> => {
    const { definition, mistakes } = await readWorkflow(file, kinds);
    const { description = null, inputs = [], steps = [] } = definition ?? {};
    // The files are in English. What comes with Zeus is shown in the reader's language.
    const inKorean = file.source === 'shipped' && language === 'ko' ? shippedInKorean[file.name] : undefined;
    return {
      ...{ name: file.name, source: file.source, file: shownPath(project, file) },
      description: inKorean?.description ?? description,
      inputs: inputs.map((input) => ({
        ...input,
        type: typeOf(input),
        description: inKorean?.[input.name] ?? input.description,
      })),
      steps: steps.map(({ id, type, needs }) => ({ id, type, needs })),
      callsAgents: definition !== null && callsAgents(definition),
      agents: [...new Set(steps.flatMap(agentsOf))],
      mistakes: inWords(mistakes, language),
    };
  });
  return { dir: project.dir, workflows: await Promise.all(workflows) };
}
