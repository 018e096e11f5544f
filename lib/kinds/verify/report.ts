// The verdict as Markdown, for the report and for a pull request.

import { document } from '../../core/messages/markdown.ts';
import type { Evidence } from '../../core/rules/evidence.ts';
import { evidenceOfTask } from '../../core/rules/evidence.ts';
import type { KindRules } from '../../core/rules/kind-rules.ts';
import { commitOf } from '../../core/rules/outcome.ts';
import { resultOf } from '../../core/rules/result.ts';
import { headlineOfRun } from '../../core/rules/summary.ts';
import { checksSection } from '../../shared/reports/checks.ts';
import type { Reviewed } from '../../shared/reports/review.ts';
import { reviewOf } from '../../shared/reports/review.ts';
import { reviewSections } from '../../shared/reports/review-markdown.ts';
import type { Writer } from '../../shared/reports/writer.ts';
import { writerOf } from '../../shared/reports/writer.ts';
import type { PostedVerdict } from '../kind.ts';
import { verifySays } from './messages/index.ts';
import { rules } from './rules/kind-rules.ts';
import { remarksOf } from './rules/remarks.ts';
import type { Subject, VerifyRun } from './state.ts';
import { isFixed, lastVerification } from './state.ts';

const MOST_POSTED = 30;

const ruled = (run: VerifyRun) => ({ run, rules: rules as unknown as KindRules });

export function evidenceOf(run: VerifyRun): Evidence[] {
  const [task, { title }] = [lastVerification(run), run.own];
  return task?.status === 'completed' ? evidenceOfTask(run, { ...task, title: title || task.title }) : [];
}

export const comparisonOf = ({ ref, onto, base }: Subject) =>
  verifySays.compared({ name: ref ?? verifySays.filesOnDisk, onto, base: base.slice(0, 8) });

export function reviewed(run: VerifyRun): Reviewed {
  const { base, commit } = run.own.subject;
  const tip = run.tasks.map(commitOf).findLast(Boolean) ?? commit;
  return { range: { base, tip }, remarks: remarksOf(run) };
}

/** What follows the review. */
export const basisOf = (run: VerifyRun, writer: Writer) => [
  writer.message(comparisonOf(run.own.subject)),
  !run.own.isEmpty && checksSection(run, writer),
];

export function verdictToPost(run: VerifyRun): PostedVerdict | null {
  if (isFixed(run)) return null;
  const { subject, title, said } = run.own;
  const [writer, headline] = [writerOf(run.settings), headlineOfRun(ruled(run))];
  const review = reviewOf(
    { ...ruled(run), run: { ...run, status: 'finished' } },
    { evidence: evidenceOf, review: reviewed },
  );
  const commit = writer.text(verifySays.atCommit({ commit: subject.commit.slice(0, 8) }));
  return {
    ...{ ...subject, headline, title: title || (subject.branch ?? '') },
    summary: run.own.request ?? said,
    result: resultOf(ruled(run)),
    text: document(
      `**${writer.message(headline)}**`,
      commit,
      ...(review ? reviewSections(review, writer, MOST_POSTED) : []),
      ...basisOf(run, writer),
    ),
  };
}
