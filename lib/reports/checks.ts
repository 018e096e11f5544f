// The parts of a report about the project's checks, and about what was kept out of the work.

import { say, word } from '../messages/index.ts';
import { bullets, code, plain } from '../messages/markdown.ts';
import type { Message } from '../messages/message.ts';
import { standingOf } from '../rules/checks.ts';
import { aboutLeftOut } from '../rules/left-out.ts';
import { PROPOSED } from '../rules/state/project.ts';
import type { Run } from '../rules/state/run.ts';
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
      // An earlier release kept no more than that.
      failed: !check.failures && run.brokenBefore.includes(name) ? say.report.failedBeforeRun : word('failed'),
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
