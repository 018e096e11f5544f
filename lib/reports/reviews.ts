import { bullets, plain } from '../messages/markdown.ts';
import { describeFinding, isClosed } from '../rules/findings.ts';
import { ROLE_TABLE } from '../rules/roles.ts';
import type { Run } from '../rules/state/run.ts';
import type { Writer } from './writer.ts';

export function reviewsSection(run: Run, { say, section }: Writer): string {
  if (!run.settings.review)
    return section('Reviews', say('Nothing was reviewed: reviews were switched off for this run.'));
  if (!run.agents.judges.some((role) => ROLE_TABLE[role].verdict === 'findings'))
    return section('Reviews', say('The code was not reviewed: that takes an agent with a model.'));
  const tasks = run.tasks.filter(({ superseded, attempt: { findings } }) => findings && !superseded);
  const open = tasks.flatMap(({ key, attempt: { findings } }) =>
    (findings ?? [])
      .filter((finding) => !isClosed(finding))
      .map(
        (finding) =>
          `${plain(key)}, ${say(finding.severity)}${finding.security ? ` (${say('security')})` : ''}: ${plain(describeFinding(finding))}`,
      ),
  );
  return section(
    'Reviews',
    say(`Tasks reviewed: ${tasks.length}. Findings still open at their last review: ${open.length}.`),
    open.length > 0 && bullets(open),
  );
}
