import type { PromptParts } from '../../../agents/prompts/prompt.ts';
import { conventionsOf, wholeDocuments } from '../../../shared/jobs/conventions.ts';
import type { WorkflowContext } from '../state.ts';

export async function promptParts(context: WorkflowContext): Promise<PromptParts> {
  const { name, definition, intent } = context.run.own;
  return {
    documents: await wholeDocuments(context, await conventionsOf(context)),
    view: { routine: { name, description: definition.description, intent } },
  };
}
