import { join, relative } from 'node:path';
import { word } from '../../../lib/core/messages/index.ts';
import type { Message } from '../../../lib/core/messages/message.ts';
import { indented, joined, lines, paragraphs } from '../../../lib/core/messages/message.ts';
import { fewOf } from '../../../lib/core/rules/checks.ts';
import type { RunJson } from '../../../lib/kinds/types.ts';
import type { VerifyJson } from '../../../lib/kinds/verify/json.ts';
import { verifySays } from '../../../lib/kinds/verify/messages/index.ts';
import { comparisonOf } from '../../../lib/kinds/verify/report.ts';
import { placed } from '../../../lib/kinds/verify/rules/remarks.ts';
import { describePush, formatUsage } from '../../../lib/shared/reports/wording.ts';
import { cliSays } from '../../messages/index.ts';
import type { KindText } from '../kind.ts';

type Remarks = VerifyJson['remarks'];

const MOST_SHOWN = 15;

/** With the risks, which are notes that have no line. */
export const remarksIn = ({ verify, risks }: RunJson): Remarks => [
  ...(verify?.remarks.filter(({ weight }) => weight !== 'note') ?? []),
  ...risks.map(({ text }) => ({ weight: 'note' as const, file: null, line: null, text })),
  ...(verify?.remarks.filter(({ weight }) => weight === 'note') ?? []),
];

/** Inside the repository a path is given from here, so that a terminal or an agent can open it. */
const fromHere = (top: string, file: string) =>
  relative(top, process.cwd()).startsWith('..') ? file : relative('.', join(top, file));

function listOf(title: Message, remarks: Remarks, top: string): Message | false {
  const rows = remarks
    .slice(0, MOST_SHOWN)
    .map(({ file, line, text: said }) =>
      placed({ file: file && fromHere(top, file), line, text: said.replaceAll('\n', '\n    ') }),
    );
  const more = remarks.length > MOST_SHOWN ? [verifySays.more({ count: remarks.length - MOST_SHOWN })] : [];
  return rows.length > 0 && lines(joined([title, ':'], ''), ...[...rows, ...more].map((row) => indented(2, row)));
}

/** The verdict in one line, and then what to do. */
export function verdictText(run: RunJson): Message {
  const [remarks, top] = [remarksIn(run), run.verify?.top ?? run.dir];
  const toDo = remarks.filter(({ weight }) => weight !== 'note');
  // Where the change is proved, something else has fallen short, such as posting the verdict.
  const others = toDo.length > 0 ? [] : run.shortfalls;
  return paragraphs(
    lines(joined([word(run.result ?? run.status), run.headline], ': '), ...others),
    listOf(verifySays.toDo, toDo, top),
    listOf(verifySays.toSee, remarks.slice(toDo.length), top),
  );
}

function basisOf({ id, verify, checks, usage, agentCalls, pushed, canApply }: RunJson): Message {
  const commands = checks.filter(({ standing }) => standing !== 'blind').map(({ command }) => command);
  return lines(
    verify && comparisonOf(verify),
    commands.length > 0 && verifySays.checks({ checks: fewOf(commands) }),
    verify?.provedBy.length ? verifySays.provedBy({ tests: fewOf(verify.provedBy) }) : '',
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
