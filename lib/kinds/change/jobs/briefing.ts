import { attachedFiles } from '../../../jobs/attached.ts';
import { type JobContext, ownTask } from '../../../jobs/context.ts';
import { conventionsOf, wholeDocuments } from '../../../jobs/conventions.ts';
import type { Briefing } from '../../../prompts/prompt.ts';
import { askedKey, sectionOf } from '../../../rules/task.ts';
import { changeOf, ISSUE_ARTIFACT, planOf, WHOLE } from '../state.ts';

export async function brief(context: JobContext): Promise<Briefing> {
  const { run, artifacts } = context;
  const task = ownTask(context);
  const { request, issue, earlier, cause, parts, attachments: names } = changeOf(run);

  const plan = planOf(run);
  const section = plan?.sections.find(({ key }) => key === sectionOf(task))?.text;
  return {
    attachments: await attachedFiles(context, names),
    section,
    documents: await wholeDocuments(context, await conventionsOf(context)),
    view: {
      request: !parts && request,
      issue: issue && { number: issue.number, text: (await artifacts.read(ISSUE_ARTIFACT)).toString() },
      earlier,
      for: { [cause ?? 'user']: true },
      isRound: parts !== undefined,
      isWhole: askedKey(task) === WHOLE,
      plan: section && plan?.text,
      mayAskForPlan: task.mayAnswer === 'or_ask_for_plan',
    },
  };
}
