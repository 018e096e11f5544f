import { z } from 'zod';
import { CAUSES } from '../../api/errand.ts';
import { inWords } from '../../messages/index.ts';
import type { Language } from '../../messages/message.ts';
import { answerOf } from '../../rules/accounts.ts';
import { attachmentArtifact } from '../../rules/paths.ts';
import type { Run } from '../../rules/state/run.ts';
import { ANSWERS } from '../../rules/state/task.ts';
import { changeOf, issueSchema, pageSchema } from './state.ts';

export const changeSchema = z.object({
  cause: z.enum(CAUSES).nullable().describe('Null for a request of its own.'),
  issue: issueSchema.nullable(),
  base: z.string().nullable().describe('The commit that it began at.'),
  attachments: z.array(z.string()).describe('Artifacts.'),
  summary: z.string().describe("What changed, in the agents' words."),
  answers: z
    .array(z.object({ task: z.string(), outcome: z.enum(ANSWERS).nullable(), heading: z.string(), text: z.string() }))
    .describe('What agents said in place of work.'),
  pages: z.array(pageSchema).describe('The artifacts with screenshots from before and after.'),
  whyNoPictures: z.string().nullable(),
});

export const answersIn = ({ tasks }: Run) =>
  tasks.flatMap((task) => {
    const answer = answerOf(task);
    return answer ? { ...answer, task: task.key, outcome: answer.outcome ?? null } : [];
  });

export const summaryOf = ({ tasks }: Run) =>
  tasks.flatMap(({ commit, account }) => (commit && account?.summary) || []).join('\n\n');

export function changeJson(run: Run, language: Language): z.infer<typeof changeSchema> {
  const { cause, issue, attachments, pictures } = changeOf(run);
  return {
    ...{
      cause,
      issue,
      base: run.base ?? null,
      attachments: attachments.map(attachmentArtifact),
      summary: summaryOf(run),
    },
    ...inWords(
      { answers: answersIn(run), pages: pictures?.pages ?? [], whyNoPictures: pictures?.problem ?? null },
      language,
    ),
  };
}

declare module '../../api/run.ts' {
  interface RunJson {
    change?: z.infer<typeof changeSchema>;
  }
}
