import { code, fenced } from '../messages/markdown.ts';
import { amendmentsFor, mayAmend, openAmendment } from '../rules/amendments.ts';
import { openDispute } from '../rules/contests/rulings.ts';
import type { Governed } from '../rules/course.ts';
import { listFindings, openFindings } from '../rules/findings.ts';
import { inquiryOf, mayReplan } from '../rules/recovery/inquiry.ts';
import { taskOf } from '../rules/run.ts';
import type { Task } from '../rules/state/task.ts';

/** What a judge's prompt knows: what has been proved of the work, and the verdicts that can be carried out. */
export function judgingView(governed: Governed, task: Task) {
  const inquiry = inquiryOf(governed, task);
  const open = openFindings(task.attempt);
  const checks = (passed: boolean) =>
    task.attempt.checked?.flatMap(({ command, ok }) => (ok === passed ? code(command) : [])).join(', ');
  // A run that was stored in the middle of a dispute has its findings only in the failure.
  const disputed = task.turn.purpose === 'judge_finding' && task.failures.at(-1)?.detail;
  const dispute = openDispute(task);
  const tied = (task.entry && taskOf(governed.run, task.entry.of).contest?.tieBreak?.among) || [];
  return {
    inquiry,
    offers: Object.fromEntries(inquiry?.verdicts.map((verdict) => [verdict, true]) ?? []),
    mayReplan: mayReplan(governed, task),
    mayAmend: mayAmend(governed, task),
    dispute: dispute && { tests: dispute.tests, diff: fenced(dispute.diff, 'diff'), output: fenced(dispute.output) },
    solutions: tied.map((key, index) => ({
      letter: 'ABCDE'[index],
      diff: fenced(taskOf(governed.run, key).attempt.diff, 'diff'),
    })),
    proposed: openAmendment(task)?.proposed,
    amendments: amendmentsFor(governed.run, task),
    passedChecks: checks(true),
    failedChecks: checks(false),
    openFindings: disputed || listFindings(open),
    reply: task.attempt.said && fenced(task.attempt.said),
    isSecondLook: open.length > 0 && !task.redoOf,
    is: { [task.role]: true },
  };
}
