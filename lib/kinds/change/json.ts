import { z } from 'zod';
import { inWords } from '../../core/messages/index.ts';
import type { Language } from '../../core/messages/message.ts';
import { answerOf } from '../../core/rules/accounts.ts';
import { hasLanded } from '../../core/rules/outcome.ts';
import { playedBy } from '../../core/rules/pages.ts';
import { attachmentArtifact } from '../../core/rules/paths.ts';
import { playedShape } from '../../core/rules/state/pages.ts';
import { ANSWERS } from '../../core/rules/state/task.ts';
import { CAUSES } from '../../shared/api/errand.ts';
import { type ChangeRun, issueSchema } from './state.ts';

export const changeSchema = z.object({
  cause: z.enum(CAUSES).nullable().describe('Null for a request of its own.'),
  issue: issueSchema.nullable(),
  base: z.string().nullable().describe('The commit that it began at.'),
  attachments: z.array(z.string()).describe('Artifacts.'),
  uncommitted: z.array(z.string()).describe('The first of the uncommitted files that it has begun without.'),
  summary: z.string().describe("What changed, in the agents' words."),
  answers: z
    .array(z.object({ task: z.string(), outcome: z.enum(ANSWERS).nullable(), heading: z.string(), text: z.string() }))
    .describe('What agents said in place of work.'),
  pages: z.array(playedShape(z.string())).describe('The artifacts with screenshots from before and after.'),
  whyNoPictures: z.string().nullable(),
});

export const answersIn = ({ tasks }: ChangeRun) =>
  tasks.flatMap((task) => {
    const answer = answerOf(task);
    return answer ? { ...answer, task: task.key, outcome: answer.outcome ?? null } : [];
  });

export const pagesIn = (run: ChangeRun) => [
  ...run.tasks.filter(hasLanded).flatMap(playedBy),
  ...(run.own.pictures?.pages ?? []),
];

export const summaryOf = ({ tasks }: ChangeRun) =>
  tasks
    .filter(hasLanded)
    .flatMap(({ account }) => account?.summary || [])
    .join('\n\n');

export function changeJson(run: ChangeRun, language: Language): z.infer<typeof changeSchema> {
  const { cause, issue, attachments, pictures } = run.own;
  const pages = pagesIn(run);
  return {
    ...{
      cause,
      issue,
      base: run.base ?? null,
      attachments: attachments.map(attachmentArtifact),
      uncommitted: run.own.uncommitted ?? [],
      summary: summaryOf(run),
    },
    ...inWords(
      {
        answers: answersIn(run),
        pages,
        whyNoPictures: pictures?.problem ?? pages.find(({ after }) => !after)?.problems?.after ?? null,
      },
      language,
    ),
  };
}
