// A verify run checks and proves anybody's change. It calls an agent only for a review or a fix.

import type { PromptParts } from '../../agents/prompts/prompt.ts';
import { fenced } from '../../core/messages/markdown.ts';
import { findTask } from '../../core/rules/run.ts';
import { givesVerdict } from '../../core/rules/variants.ts';
import { ownTask } from '../../shared/jobs/context.ts';
import { conventionsOf, wholeDocuments } from '../../shared/jobs/conventions.ts';
import { prepare } from '../../shared/jobs/prepare.ts';
import { survey } from '../../shared/jobs/survey.ts';
import { removeRefs, workRef } from '../../system/git/refs.ts';
import type { Kind } from '../kind.ts';
import type { VerifyJson } from './json.ts';
import { verifyJson, verifySchema } from './json.ts';
import { verifySays } from './messages/index.ts';
import { basisOf, comparisonOf, evidenceOf, reviewed, verdictToPost } from './report.ts';
import type { VerifyRequest } from './request.ts';
import { verifyRequestSchema } from './request.ts';
import { rules } from './rules/kind-rules.ts';
import { open } from './start.ts';
import type { VerifyContext, VerifyTypes } from './state.ts';
import { FIX, isFixed, VERIFY, VERIFY_AGAIN, verifyStateSchema } from './state.ts';

async function promptParts(context: VerifyContext): Promise<PromptParts> {
  const { request, said, subject } = context.run.own;
  const isVerdict = givesVerdict(ownTask(context));
  return {
    documents: await wholeDocuments(context, await conventionsOf(context)),
    view: { request, said: !request && said && fenced(said), base: subject.base, isVerdict, isFix: !isVerdict },
  };
}

/** What was verified is the user's, and they have it. Only a fix that did not land is worth keeping. */
async function close({ run, pool }: VerifyContext): Promise<void> {
  const fix = findTask(run, FIX);
  const keys = [VERIFY, VERIFY_AGAIN, ...(fix?.attempt.hasWork ? [] : [FIX])];
  await removeRefs(pool.repo, ...keys.map((key) => workRef(run, key)));
}

export const verify: Kind<VerifyTypes, VerifyRequest, { verify: VerifyJson }> = {
  name: 'verify',
  summary: "anybody's change in a repository, checked and proved with no agent",
  request: verifyRequestSchema,
  open,
  asStep: { fields: ['base', 'description', 'review', 'refactoring'] },
  state: verifyStateSchema,
  decisions: [],
  rules,
  verifiedWork: (run) => (isFixed(run) ? null : run.own.subject),
  verdictToPost,
  work: {
    jobs: {
      prepare: (context) => prepare(context),
      survey: (context) => survey(context, { base: context.run.own.subject.base }),
    },
    promptParts,
    close,
  },
  views: {
    json: {
      shape: { verify: verifySchema.optional() },
      of: (run, language) => ({ verify: verifyJson(run, language) }),
    },
    facts: {},
    evidence: evidenceOf,
    body: (run, writer) => (findTask(run, FIX) ? null : basisOf(run, writer)),
    review: reviewed,
    sections: (run, { section, message }) => [section(verifySays.verifying, message(comparisonOf(run.own.subject)))],
    proposal: ({ own, description }) => ({ title: own.title || description, why: own.request ?? own.said }),
  },
};
