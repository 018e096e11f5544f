import type { JobContext } from '../../../jobs/context.ts';
import { conventionsOf, wholeDocuments } from '../../../jobs/conventions.ts';
import type { Briefing } from '../../../prompts/prompt.ts';
import { flowOf } from '../state.ts';

export async function brief(context: JobContext): Promise<Briefing> {
  const { name, definition, intent } = flowOf(context.run);
  return {
    documents: await wholeDocuments(context, await conventionsOf(context)),
    view: { routine: { name, description: definition.description, intent } },
  };
}
