import { bullets, plain } from '../documents/markdown.ts';
import { describeFinding, type Finding, headlineOf } from '../rules/findings.ts';
import { standingWork } from '../rules/result.ts';
import type { Run } from '../rules/run.ts';
import type { Writer } from './writer.ts';

const isClosed = ({ standing }: Finding) => standing === 'overruled' || standing === 'dismissed';

/** These stand beside the result: the code is as the reviewer found it. */
export const closedFindings = (run: Run, { message }: Writer) =>
  standingWork(run).flatMap(({ key, findings }) =>
    (findings ?? [])
      .filter(isClosed)
      .map((finding) =>
        message(
          finding.standing === 'overruled'
            ? `You overruled a finding in task ${key}: ${headlineOf(finding)}`
            : `The architect dismissed a finding in task ${key}: ${headlineOf(finding)}`,
        ),
      ),
  );

export function reviewsSection(run: Run, { say, section }: Writer): string {
  if (!run.settings.review)
    return section('Reviews', say('Nothing was reviewed: reviews were switched off for this run.'));
  if (!run.judges.includes('reviewer'))
    return section('Reviews', say('The code was not reviewed: that takes an agent with a model.'));
  const tasks = run.tasks.filter(({ findings, superseded }) => findings && !superseded);
  const open = tasks.flatMap(({ key, findings }) =>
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
