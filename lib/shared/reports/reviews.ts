import { say, word } from '../../core/messages/index.ts';
import { bullets, plain } from '../../core/messages/markdown.ts';
import { describeFinding, isClosed } from '../../core/rules/findings.ts';
import { ROLE_TABLE } from '../../core/rules/roles.ts';
import type { Run } from '../../core/rules/state/run.ts';
import type { Writer } from './writer.ts';

export function reviewsSection(run: Run, { text, section }: Writer): string {
  if (!run.settings.review) return section(say.report.reviews, text(say.report.nothingReviewed));
  if (!run.agents.judges.some((role) => ROLE_TABLE[role].verdict === 'findings'))
    return section(say.report.reviews, text(say.report.codeNotReviewed));
  const tasks = run.tasks.filter(({ superseded, attempt: { findings } }) => findings && !superseded);
  const open = tasks.flatMap(({ key, attempt: { findings } }) =>
    (findings ?? [])
      .filter((finding) => !isClosed(finding))
      .map(
        (finding) =>
          `${plain(key)}, ${text(word(finding.severity))}${finding.security ? ` (${text(word('security'))})` : ''}: ${plain(describeFinding(finding))}`,
      ),
  );
  return section(
    say.report.reviews,
    text(say.report.reviewed({ count: tasks.length, open: open.length })),
    open.length > 0 && bullets(open),
  );
}
