// The parts of a report about the project's checks, and about what was kept out of the work.

import { say, word } from '../../core/messages/index.ts';
import { bullets, code, plain } from '../../core/messages/markdown.ts';
import type { Message } from '../../core/messages/message.ts';
import { standingOf } from '../../core/rules/checks.ts';
import { aboutLeftOut } from '../../core/rules/left-out.ts';
import { PROPOSED } from '../../core/rules/state/project.ts';
import type { Run } from '../../core/rules/state/run.ts';
import type { Writer } from './writer.ts';

export const sourceName = (source = 'stack'): Message =>
  source === 'stack' ? say.ready.fromStack : source === PROPOSED ? say.ready.fromAgent : source;

export function checksSection(run: Run, { text, message, section }: Writer): string {
  if (run.project.checks.length === 0) return section(say.report.checks, text(say.report.noCheckRan));
  const lines = run.project.checks.map((check) => {
    const { name, command, provesLittle, source } = check;
    const outcomes = {
      passed: provesLittle && name !== 'install' ? say.report.passedWithoutTests : word('passed'),
      old: say.report.onlyOldFailures,
      blind: say.report.failedBeforeRun,
      failed: word('failed'),
    };
    return `${code(command)}: ${text(outcomes[standingOf(run, check)])}${source ? ` (${message(sourceName(source))})` : ''}`;
  });
  return section(say.report.checks, text(say.report.checksRan), bullets(lines));
}

export function leftOutSection({ tasks }: Run, { message, section }: Writer): string | false {
  const lines = tasks.flatMap(({ key, earlier, attempt }) =>
    [...earlier, attempt].flatMap(({ leftOut = [] }) =>
      leftOut.map((one) => `${plain(key)}: ${message(aboutLeftOut(one))}`),
    ),
  );
  return lines.length > 0 && section(say.report.leftOut, bullets([...new Set(lines)]));
}
