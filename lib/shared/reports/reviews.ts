import { say, word } from '../../core/messages/index.ts';
import { bullets, code, plain } from '../../core/messages/markdown.ts';
import { describeFinding, isClosed, isMended } from '../../core/rules/findings.ts';
import { ROLE_TABLE } from '../../core/rules/roles.ts';
import type { Run } from '../../core/rules/state/run.ts';
import type { Writer } from './writer.ts';

export function reviewsSection(run: Run, { text, section }: Writer, listsOpen = true): string {
  if (!run.settings.review) return section(say.report.reviews, text(say.report.nothingReviewed));
  if (!run.agents.judges.some((role) => ROLE_TABLE[role].verdict === 'findings'))
    return section(say.report.reviews, text(say.report.codeNotReviewed));
  const tasks = run.tasks.filter(({ superseded, attempt: { findings } }) => findings && !superseded);
  const open = tasks.flatMap(({ key, attempt: { findings } }) =>
    (findings ?? [])
      .filter((finding) => !isClosed(finding) && !isMended(finding))
      .map((finding) => {
        const { severity, security, reproduced, test = '' } = finding;
        const marks = [security && word('security'), reproduced && say.proof.reproduced({ test: code(test) })];
        const notes = marks.flatMap((mark) => (mark ? ` (${text(mark)})` : [])).join('');
        return `${plain(text(say.task.named({ task: key })))}, ${text(word(severity))}${notes}: ${plain(describeFinding(finding))}`;
      }),
  );
  const shown = tasks.flatMap(({ key, attempt, evidence: { addedTests } }) => [
    ...(addedTests ? [say.proof.addedTests({ task: plain(key), files: addedTests.map(code).join(', ') })] : []),
    ...(attempt.findings ?? [])
      .filter(isMended)
      .map(({ test = '' }) => say.proof.mended({ task: plain(key), test: code(test) })),
  ]);
  const rows = [...(listsOpen ? open : []), ...shown.map(text)];
  return section(
    say.report.reviews,
    text(say.report.reviewed({ count: tasks.length, open: open.length })),
    rows.length > 0 && bullets(rows),
  );
}
