// What the page, the terminal, the report and chat all say of a run that has ended.

import { say, word } from '../messages/index.ts';
import { type Message, sentences } from '../messages/message.ts';
import { aboutProof, claimsOf } from './claims.ts';
import { assessmentOf, type RunWithRules } from './kind-rules.ts';
import { hasLanded } from './outcome.ts';
import { closedFindingsOf, resultOf, standingWork } from './result.ts';
import { isShown } from './state/proof.ts';
import type { Tests } from './state/tests.ts';
import { needsProof } from './variants.ts';

const { summary: says } = say;

export const headlineOfRun = (subject: RunWithRules) => sentences(aboutResult(subject), assessmentOf(subject).caution);

function aboutResult(subject: RunWithRules): Message {
  const { run } = subject;
  if (run.status === 'cancelled') return says.cancelled;
  const result = run.result ?? resultOf(subject);
  if (result === 'SUCCESS' && closedFindingsOf(subject).length > 0) return says.withClosedFindings;
  const own = assessmentOf(subject).headlines?.[result];
  if (own || result !== 'SUCCESS') return own ?? says[result];
  const tasks = subject.rules.folder === 'created' ? [] : standingWork(subject).filter(needsProof);
  const claims = tasks.flatMap(claimsOf);
  if (run.tests.by === 'checks' && claims.length > 0 && claims.every(isShown)) return aboutProof(claims);
  if (!run.project.checks.every(({ ok }) => ok)) return says.noNewFailure;
  return run.tests.by === 'checks' ? says.byChecks : says.SUCCESS;
}

export function describeScore({ by, verdict, passed, total, failedBefore }: Score): Message {
  const counts = { verdict: word(verdict), passed, total };
  if (by === 'browser') return say.log.testsScore(counts);
  return failedBefore ? say.log.checksWithOld({ passed, total, failedBefore }) : say.log.checksScore(counts);
}

type Score = Pick<Tests, 'by' | 'verdict' | 'passed' | 'total' | 'failedBefore'>;

/** Where runs share a folder, a branch on which nothing has landed is deleted as its run ends. */
export const keepsBranch = ({ run, rules }: RunWithRules) =>
  rules.folder !== 'shared' || run.forkedAt !== undefined || run.tasks.some(hasLanded);
