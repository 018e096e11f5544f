import { code, fenced } from '../messages/markdown.ts';
import { listFindings, openFindings } from '../rules/findings.ts';
import { inquiryOf, mayReplan } from '../rules/recovery/inquiry.ts';
import type { Run } from '../rules/run.ts';
import type { Task } from '../rules/task.ts';

/** What a judge's prompt knows: what has been proved of the work, and the verdicts that can be carried out. */
export function judgingView(run: Run, task: Task) {
  const inquiry = inquiryOf(run, task);
  const open = openFindings(task);
  const checks = (passed: boolean) =>
    task.checked?.flatMap(({ command, ok }) => (ok === passed ? code(command) : [])).join(', ');
  // A run that was stored in the middle of a dispute has its findings only in the failure.
  const disputed = task.purpose === 'judge_finding' && task.failures.at(-1)?.detail;
  return {
    inquiry,
    offers: Object.fromEntries(inquiry?.verdicts.map((verdict) => [verdict, true]) ?? []),
    mayReplan: mayReplan(run, task),
    passedChecks: checks(true),
    failedChecks: checks(false),
    openFindings: disputed || listFindings(open),
    reply: task.said && fenced(task.said),
    isSecondLook: open.length > 0 && !task.redoOf,
    isTester: task.role === 'tester',
    isHealer: task.role === 'healer',
  };
}
