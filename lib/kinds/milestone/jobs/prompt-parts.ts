import type { PromptParts } from '../../../agents/prompts/prompt.ts';
import { english } from '../../../core/messages/index.ts';
import { sectionOf } from '../../../core/rules/task.ts';
import { ownTask } from '../../../shared/jobs/context.ts';
import { conventionsOf, WHOLE_LENGTH, wholeDocuments } from '../../../shared/jobs/conventions.ts';
import { findDocuments, readDocument } from '../plan/documents.ts';
import { excerptOf } from '../plan/excerpts.ts';
import { milestoneView, templateFor } from '../prompt-view.ts';
import { isDraft } from '../rules/planning.ts';
import type { MilestoneContext } from '../state.ts';
import { sectionArtifact } from './write-sections.ts';

/** The project's conventions, and the parts of its documents that concern the task, as they stand on disk. */
async function documentsFor(context: MilestoneContext): Promise<PromptParts['documents']> {
  const { run } = context;
  const task = ownTask(context);
  const { file, drafted, upcoming, begun } = run.own;
  const found = await findDocuments(run.dir, file);
  const others = (['plan.md', 'SPEC.md', 'survey.md'] as const).map(
    (name) => found[name] ?? (drafted.includes(name) && !isDraft(task) ? name : null),
  );
  const phase = (upcoming ?? begun.at(-1))?.phase;
  const subject = upcoming
    ? { key: '', title: upcoming.phase.title, files: [] }
    : { ...task, title: english(task.title) };

  const documents = await wholeDocuments(context, await conventionsOf(context));
  for (const name of [...others.filter((path) => path !== file), isDraft(task) ? file : null]) {
    // One that can't be read is not worth failing a task for.
    const whole = name && (await readDocument(run, name).catch(() => null));
    if (!name || !whole) continue;
    const text = (!phase || isDraft(task) ? whole.slice(0, WHOLE_LENGTH) : excerptOf(whole, subject, phase)).trim();
    if (text) documents.push({ name, text });
  }
  return documents;
}

export const promptParts = async (context: MilestoneContext): Promise<PromptParts> => ({
  documents: await documentsFor(context),
  section: (await context.artifacts.find(sectionArtifact(sectionOf(ownTask(context)))))?.toString(),
  template: templateFor(ownTask(context)),
  view: milestoneView(context.run),
});
