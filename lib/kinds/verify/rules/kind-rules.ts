import { english, say } from '../../../core/messages/index.ts';
import { stopEarly } from '../../../core/rules/control.ts';
import { addJob, beginPhase, endPhase, goToStep, notePrepared } from '../../../core/rules/draft.ts';
import type { KindRules } from '../../../core/rules/kind-rules.ts';
import { hasLanded } from '../../../core/rules/outcome.ts';
import { CONFIG_FILE, DOCS, isIn } from '../../../core/rules/paths.ts';
import { scoreChecks } from '../../../core/rules/phases/checks.ts';
import { isPushSettled } from '../../../core/rules/phases/publishing.ts';
import { noteSurvey } from '../../../core/rules/phases/readiness.ts';
import { REPORT_PHASE, skipToReport } from '../../../core/rules/phases/report.ts';
import { placed } from '../../../core/rules/remarks.ts';
import { resultOf } from '../../../core/rules/result.ts';
import { findTask } from '../../../core/rules/run.ts';
import type { Task } from '../../../core/rules/state/task.ts';
import { addTask, moveTask } from '../../../core/rules/tasks.ts';
import { verifySays } from '../messages/index.ts';
import type { VerifyDraft, VerifyTypes } from '../state.ts';
import { FIX, isFixed, VERIFY, VERIFY_AGAIN } from '../state.ts';
import { assess, toDoOf } from './remarks.ts';

/** Nothing is asked about the base. Whatever is wrong with it is a part of the verdict. */
function preparing(draft: VerifyDraft): void {
  const { run } = draft;
  if (run.stopped || run.own.isEmpty) return skipToReport(draft, run.stopped ?? verifySays.nothingToVerify);
  if (run.step === null) {
    goToStep(draft, 'checks');
    return addJob(draft, 'prepare');
  }
  if (!run.readiness) return addJob(draft, 'survey');
  endPhase(draft, 'completed');
  beginPhase(draft, 'implementation');
  const { isRefactoring, wantsFix } = run.own;
  // With no reviewer, the user's own word confirms a refactoring.
  const evidence = isRefactoring ? { declared: { isRefactoring }, review: {} } : {};
  const spec = { isReviewed: run.settings.review, leavesWorkTo: wantsFix ? FIX : undefined };
  addVerification(draft, { key: VERIFY, title: verifySays.verifyTask, evidence }, spec);
}

function addVerification(
  draft: VerifyDraft,
  given: Pick<Task, 'key' | 'title'> & Partial<Pick<Task, 'evidence' | 'testGuard'>>,
  spec: { isReviewed: boolean; leavesWorkTo?: string },
): Task {
  const { base } = draft.run.own.subject;
  const task = addTask(draft, {
    ...given,
    role: 'implementer',
    startedAt: draft.now,
    spec: { type: 'verification', base, ...spec },
  });
  moveTask(draft, task, 'in_progress');
  return task;
}

/** The fix goes on from the reviewer's tests, and has to mend the change as a whole. */
function addFix(draft: VerifyDraft, { evidence, attempt, testGuard }: Task): void {
  const { run } = draft;
  const [{ base, commit }, title] = [run.own.subject, verifySays.fixTask];
  const found = toDoOf(run).map((one) => `- ${english(placed(one))}`);
  addTask(draft, {
    ...{ key: FIX, role: 'implementer', title, instructions: found.join('\n') },
    spec: { type: 'code', mayAnswer: 'plainly' },
    evidence: { replaces: commit, before: base, declared: evidence.declared, review: evidence.review },
    attempt: { hasWork: evidence.addedTests !== undefined, findings: attempt.findings },
    testGuard: { failed: testGuard.failed },
  });
}

/** The fix has had the review, and what that said of the change holds for this verdict too. */
function verifyAgain(draft: VerifyDraft, first: Task, { evidence: { declared, review }, attempt }: Task): void {
  first.superseded = true;
  const given = { key: VERIFY_AGAIN, title: verifySays.verifyAgain, evidence: { declared, review } };
  addVerification(draft, given, { isReviewed: false }).attempt.findings = structuredClone(attempt.findings);
}

function verifying(draft: VerifyDraft): void {
  const { run } = draft;
  const [first, fix, again] = [VERIFY, FIX, VERIFY_AGAIN].map((key) => findTask(run, key));
  const mayFix = run.own.wantsFix && !run.stopped && first?.status === 'completed';
  if (mayFix && !fix && toDoOf(run).length > 0) return addFix(draft, first);
  if (mayFix && fix && hasLanded(fix) && !again) return verifyAgain(draft, first, fix);
  scoreChecks(draft);
  endPhase(draft, 'completed');
  beginPhase(draft, 'report');
}

/** A verdict on a pull request is posted whatever it is. No pull request is opened for what is broken or empty. */
function report(draft: VerifyDraft): void {
  const { run } = draft;
  const isWorthPosting = run.own.subject.pull !== null || (!run.own.isEmpty && resultOf(draft) !== 'FAILED');
  if (isFixed(run) || !isWorthPosting || isPushSettled(draft)) REPORT_PHASE.next(draft);
}

export const rules: KindRules<VerifyTypes> = {
  folder: 'shared',
  startsApp: false,
  phases: {
    planning: { title: say.phase.preparing, next: preparing },
    implementation: { title: verifySays.verifying, next: verifying },
    report: { ...REPORT_PHASE, next: report },
  },
  done: { prepare: notePrepared, survey: noteSurvey },
  failed: { survey: (draft, cause) => stopEarly(draft, cause) },
  mayChange: (_run, _task, path) => !isIn(DOCS, path) && path !== CONFIG_FILE,
  mayRetry: (run) => !findTask(run, VERIFY_AGAIN),
  assess,
};
