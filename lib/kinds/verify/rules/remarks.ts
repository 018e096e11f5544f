// All that a verification has found, as one list, and the verdict that follows from it.

import { say, word } from '../../../core/messages/index.ts';
import type { Message } from '../../../core/messages/message.ts';
import { joined, lines } from '../../../core/messages/message.ts';
import { checkShortfalls, fewOf, workingChecks } from '../../../core/rules/checks.ts';
import { ABOUT_DOUBT, claimsOf } from '../../../core/rules/claims.ts';
import { isClosed, isMended } from '../../../core/rules/findings.ts';
import type { Assessment } from '../../../core/rules/kind-rules.ts';
import { hasLanded } from '../../../core/rules/outcome.ts';
import type { Finding } from '../../../core/rules/state/attempt.ts';
import type { ProvedClaim, WeakSpot } from '../../../core/rules/state/proof.ts';
import { isShown } from '../../../core/rules/state/proof.ts';
import { hasEnded } from '../../../core/rules/state/statuses.ts';
import type { Task } from '../../../core/rules/state/task.ts';
import { specAs } from '../../../core/rules/variants.ts';
import { verifySays } from '../messages/index.ts';
import type { VerifyRun } from '../state.ts';
import { FIX, findTask, isFixed, lastVerification } from '../state.ts';

/** What `breaks` makes a change FAILED, and what leaves it `unproved` PARTIAL. A `note` does neither. */
export const WEIGHTS = ['breaks', 'unproved', 'note'] as const;

export interface Remark {
  weight: (typeof WEIGHTS)[number];
  file: string | null;
  line: number | null;
  text: Message;
}

const OF_OBSERVATION = { broken: 'breaks', weakened: 'unproved', changed: 'note' } as const;

const general = (weight: Remark['weight'], text: Message): Remark => ({ weight, file: null, line: null, text });

/** Whether it has done all that it was to do. */
export const isWhole = (task: Task) =>
  task.status === 'completed' &&
  !(specAs(task, 'verification')?.isReviewed && task.failures.length === 0 && !task.attempt.findings);

/** Only a test that passes on the base shows that something is broken. The rest is the reviewer's word. */
function ofFinding(finding: Finding): Remark {
  const { severity, file, line, issue, fix, reproduced } = finding;
  const weight = reproduced === 'regression' ? 'breaks' : severity === 'minor' ? 'note' : 'unproved';
  return { weight, file, line, text: lines(verifySays.finding({ severity: word(severity), issue }), fix) };
}

function aboutClaim({ quote, doubt = 'not_measured' }: ProvedClaim): Message {
  if (quote) return say.proof.notProved({ claim: quote, why: ABOUT_DOUBT[doubt] });
  return doubt === 'no_own_test' ? verifySays.addTest : verifySays.whyNot({ why: ABOUT_DOUBT[doubt] });
}

function aboutSpot({ type, text }: WeakSpot): Message {
  if (type === 'part') return text ? verifySays.unnoticed({ name: text }) : verifySays.unnoticedCode;
  return type === 'unrun'
    ? verifySays.unrun
    : verifySays.mutant({
        fault:
          text
            .split('\n')
            .at(-1)
            ?.replace(/^\+\s*/, '') ?? '',
      });
}

function ofProof(task: Task): Remark[] {
  const unproved = claimsOf(task).filter((claim) => !isShown(claim));
  // Tests that have not run miss everything, and a further test would not help.
  const hasRun = unproved.every(({ doubt }) => doubt !== 'not_run');
  const { unnoticed = [], coarse = [] } = task.evidence.proof ?? {};
  return [
    ...unproved.map((claim) => general('unproved', aboutClaim(claim))),
    ...(hasRun ? unnoticed : []).map(
      (spot): Remark => ({
        weight: unproved.length > 0 && spot.type === 'part' ? 'unproved' : 'note',
        ...{ file: spot.file, line: spot.line, text: aboutSpot(spot) },
      }),
    ),
    ...(coarse.length > 0 ? [general('note', say.proof.coarse({ files: fewOf(coarse) }))] : []),
  ];
}

function ofChecks(run: VerifyRun): Remark[] {
  const lacks = [...checkShortfalls(run), ...(workingChecks(run).length === 0 ? [verifySays.noChecks] : [])];
  const causes = lacks.length > 0 ? (run.readiness?.causes ?? []) : [];
  return [...lacks, ...causes].map((text) => general('unproved', text));
}

function ofVerification(run: VerifyRun, task: Task): Remark[] {
  if (task.status !== 'completed') return [general('breaks', task.reason ?? verifySays.notVerified)];
  const findings = (task.attempt.findings ?? []).filter((one) => !isClosed(one) && !isMended(one));
  return [
    ...(task.evidence.observed ?? []).map(({ type, ...seen }) => ({ weight: OF_OBSERVATION[type], ...seen })),
    ...findings.map(ofFinding),
    ...(task.failures.length > 0 ? [] : [...ofChecks(run), ...ofProof(task)]),
    ...(isWhole(task) ? [] : [general('unproved', verifySays.noReview)]),
  ];
}

/** The gravest first. Risks are not among them. */
export function remarksOf(run: VerifyRun): Remark[] {
  const [task, fix] = [lastVerification(run), findTask(run, FIX)];
  const found = task
    ? ofVerification(run, task)
    : run.own.isEmpty
      ? []
      : [general('breaks', run.stopped ?? verifySays.notVerified)];
  const all = [
    ...found,
    ...(fix && hasEnded(fix) && !hasLanded(fix)
      ? [general('unproved', verifySays.fixNotLanded({ reason: fix.reason ?? '' }))]
      : []),
    ...run.own.notes.map((text) => general('note', text)),
  ];
  return WEIGHTS.flatMap((weight) => all.filter((one) => one.weight === weight));
}

export const toDoOf = (run: VerifyRun) => remarksOf(run).filter(({ weight }) => weight !== 'note');

export const placed = ({ file, line, text }: Omit<Remark, 'weight'>) =>
  joined([file && (line ? `${file}:${line}` : file), text], ': ');

function aboutSuccess(task: Task | undefined): Message {
  const claims = task ? claimsOf(task).filter(({ strength }) => strength === 'proved') : [];
  if (claims.length === 0) return task ? verifySays.needsNoTest : verifySays.nothingToVerify;
  if (claims.some(({ isJudgement }) => isJudgement)) return verifySays.judged;
  return claims.every(({ isRefactoring }) => isRefactoring) ? verifySays.refactored : verifySays.proved;
}

export function assess(run: VerifyRun): Assessment {
  const [task, toDo] = [lastVerification(run), toDoOf(run)];
  const result = toDo.length === 0 ? 'SUCCESS' : toDo[0]?.weight === 'breaks' ? 'FAILED' : 'PARTIAL';
  return {
    verdict: { result, shortfalls: toDo.map(placed) },
    headlines: {
      SUCCESS: aboutSuccess(task),
      // Proved work is PARTIAL where its verdict could not be posted.
      PARTIAL: result === 'SUCCESS' ? aboutSuccess(task) : verifySays.notProved,
      FAILED: task?.status === 'completed' ? verifySays.broken : verifySays.notVerified,
    },
    caution: isFixed(run) ? verifySays.fixedOn({ branch: run.branch }) : undefined,
  };
}
