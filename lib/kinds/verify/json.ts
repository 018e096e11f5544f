import { z } from 'zod';
import { inWords } from '../../core/messages/index.ts';
import type { Language } from '../../core/messages/message.ts';
import { claimsOf } from '../../core/rules/claims.ts';
import { WEIGHTS } from '../../core/rules/remarks.ts';
import { projectOf } from '../../system/git/project.ts';
import { verifyRequestSchema } from './request.ts';
import { remarksOf } from './rules/remarks.ts';
import type { VerifyRun } from './state.ts';
import { isFixed, lastVerification, subjectSchema } from './state.ts';

export const verifySchema = subjectSchema.extend({
  remarks: z
    .array(
      z.object({ weight: z.enum(WEIGHTS), file: z.string().nullable(), line: z.number().nullable(), text: z.string() }),
    )
    .describe('Once it has ended: what it has found, the gravest first. Paths are from the top of the repository.'),
  asked: verifyRequestSchema
    .pick({ ref: true, base: true, description: true, refactoring: true })
    .describe('The fields of a request that verifies the same work as it is now.'),
  top: z.string().describe('The top of the repository.'),
  provedBy: z.array(z.string()).describe('The tests that show the change.'),
  isGiven: z.boolean().describe('False until there is a verdict, and where Zeus could not reach one.'),
  isFixed: z.boolean().describe("The verdict is on the run's branch, which has an agent's fix."),
});
export type VerifyJson = z.infer<typeof verifySchema>;

const askedOf = ({ own }: VerifyRun) => ({
  ref: own.subject.ref ?? undefined,
  base: own.namedBase,
  description: own.request ?? undefined,
  refactoring: own.isRefactoring,
});

function provingTests(run: VerifyRun): string[] {
  const task = lastVerification(run);
  const proved = task ? claimsOf(task).filter(({ strength }) => strength === 'proved') : [];
  return [...new Set(proved.flatMap(({ tests }) => tests))];
}

export const verifyJson = (run: VerifyRun, language: Language): VerifyJson => ({
  ...run.own.subject,
  remarks: run.status === 'finished' ? inWords(remarksOf(run), language) : [],
  asked: askedOf(run),
  top: projectOf(run).repo,
  provedBy: provingTests(run),
  isGiven: run.status === 'finished' && (run.own.isEmpty || lastVerification(run)?.status === 'completed'),
  isFixed: isFixed(run),
});
