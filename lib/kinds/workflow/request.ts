import { z } from 'zod';
import {
  branchShape,
  descriptionSchema,
  type InFleet,
  repositoryShape,
  requestSchema,
} from '../../shared/api/request.ts';
import { valueSchema } from './definition/schema.ts';

export const workflowRequestSchema = requestSchema
  .extend({
    ...repositoryShape,
    ...branchShape,
    kind: z.literal('workflow'),
    workflow: z.string().trim().min(1).max(200).describe('The name of its file, without `.yaml`.'),
    description: descriptionSchema.optional().describe('What you intend. Every agent is told.'),
    inputs: z.record(z.string().max(200), valueSchema).default({}),
  })
  .strict();

export type WorkflowRequest = InFleet<typeof workflowRequestSchema>;

/** From `NAME key=value other="two words"`. A value without quotes runs to the next key. */
export function requestIn(text: string): { workflow: string; inputs: Record<string, string> } {
  const [, workflow = '', rest = ''] = /^(\S*)\s*(.*)$/s.exec(text.trim()) ?? [];
  const pairs = [...rest.matchAll(/([\w-]+)=(?:["“](.*?)["”](?=\s|$)|(.*?)(?=\s+[\w-]+=|$))|(\S+)/gs)];
  return {
    workflow,
    inputs: Object.fromEntries(pairs.map(([, key, quoted, plain, stray]) => [key ?? stray, quoted ?? plain ?? ''])),
  };
}
