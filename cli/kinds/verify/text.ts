import type { Message } from '../../../lib/core/messages/message.ts';
import { lines, paragraphs } from '../../../lib/core/messages/message.ts';
import { fewOf } from '../../../lib/core/rules/checks.ts';
import type { RunJson } from '../../../lib/kinds/types.ts';
import type { VerifyJson } from '../../../lib/kinds/verify/json.ts';
import { verifySays } from '../../../lib/kinds/verify/messages/index.ts';
import { comparisonOf } from '../../../lib/kinds/verify/report.ts';
import { describePush, formatUsage } from '../../../lib/shared/reports/wording.ts';
import { cliSays } from '../../messages/index.ts';
import { verdictText } from '../../review-text.ts';
import type { KindText } from '../kind.ts';

type Remarks = VerifyJson['remarks'];

/** With the risks, which are notes that have no line. */
export const remarksIn = ({ verify, risks }: RunJson): Remarks => [
  ...(verify?.remarks.filter(({ weight }) => weight !== 'note') ?? []),
  ...risks.map(({ text }) => ({ weight: 'note' as const, file: null, line: null, text })),
  ...(verify?.remarks.filter(({ weight }) => weight === 'note') ?? []),
];

function basisOf({ id, verify, checks, usage, agentCalls, pushed, canApply }: RunJson): Message {
  const commands = checks.filter(({ standing }) => standing !== 'blind').map(({ command }) => command);
  return lines(
    verify && comparisonOf(verify),
    commands.length > 0 && verifySays.checks({ checks: fewOf(commands) }),
    agentCalls > 0 && cliSays.summary.usage({ usage: formatUsage(usage) }),
    cliSays.summary.report({ path: `zeus download ${id} report.html` }),
    canApply && verifySays.toApply({ run: id }),
    pushed && describePush(pushed),
    pushed?.text && paragraphs(cliSays.pull.openYourself, pushed.title, pushed.text),
  );
}

export const text: KindText = {
  facts: {},
  keepsNoFiles: true,
  repeated: verifySays.remembered,
  brief: (run) => paragraphs(verdictText(run), lines(basisOf(run), run.applied?.message)),
};
