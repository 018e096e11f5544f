import { join } from 'node:path';
import { formatDuration } from '../lib/core/messages/amounts.ts';
import { say, word } from '../lib/core/messages/index.ts';
import type { Message } from '../lib/core/messages/message.ts';
import { firstLineOf, indented, joined, lines, paragraphs, sentences } from '../lib/core/messages/message.ts';
import { DOCS, REPORT_FILE } from '../lib/core/rules/paths.ts';
import type { Doing } from '../lib/core/rules/state/job.ts';
import { describeScore } from '../lib/core/rules/summary.ts';
import type { DecisionJson, EventJson, RunJson } from '../lib/kinds/types.ts';
import type { TaskJson } from '../lib/shared/api/run.ts';
import { clockTime, describePush, factsOf, formatUsage, phaseTitle } from '../lib/shared/reports/wording.ts';
import { menuOf, OFFERS, OWN_FACTS, textOf } from './kinds/texts.ts';
import { column, spoken } from './language.ts';
import { cliSays } from './messages/index.ts';
import { verdictText } from './review-text.ts';

const DOING_WORDS: Record<Doing['what'], Message> = {
  install: cliSays.doing.install,
  check: cliSays.doing.check,
  proof: cliSays.doing.proof,
  start: cliSays.doing.start,
  specs: cliSays.doing.specs,
  stand_in: cliSays.doing.standIn,
  pages: cliSays.doing.pages,
  readme: cliSays.doing.readme,
};

const LONG_COMMAND = /^([\s\S]{160})[\s\S]{20,}/;

function doingLine(task: string | null, { what, command, why, usualMs, done = 0, total }: Doing): Message {
  const subject =
    command?.replace(LONG_COMMAND, '$1 …') ??
    (total ? cliSays.doing.count({ done, total }) : what === 'pages' ? '' : cliSays.doing.starting);
  const notes = [why && cliSays.why[why], usualMs ? cliSays.doing.usual({ duration: formatDuration(usualMs) }) : null];
  const more = notes.some(Boolean) ? cliSays.doing.notes({ subject, notes: joined(notes, '; ') }) : subject;
  return indented(2, joined([task && say.task.named({ task }), DOING_WORDS[what], more], ': '));
}

export const briefLines = (event: EventJson) =>
  event.type === 'progress' && event.doing ? [doingLine(null, event.doing)] : [];

/** Progress lines. With `output`, also what agents and checks printed. */
export function eventLines(event: EventJson, output: boolean): Message[] {
  if (event.type === 'phase' && event.status === 'in_progress')
    return [sentences(`[${clockTime(event.at)}]`, phaseTitle(event))];
  if (event.type === 'progress') return event.doing ? [doingLine(event.task, event.doing)] : [];
  if (event.type === 'check' && output) {
    const outcome = event.ok ? word('passed') : lines(word('failed'), event.output);
    return [indented(2, sentences(event.task ?? word('project'), `| ${event.command}:`, outcome))];
  }
  if (event.type === 'agent' && output) {
    const said = event.event;
    const text =
      said.type === 'tool' ? `${said.name} ${said.input}` : said.type === 'tool_result' ? said.output : said.text;
    return text
      .trimEnd()
      .split('\n')
      .map((line) => `  ${event.task} | ${line}`);
  }
  return factsOf(event, OWN_FACTS).map((fact) => indented(2, fact));
}

function optionLine(decision: DecisionJson, { key, label }: DecisionJson['options'][number], index: number): string {
  const isUsual = key === decision.default && decision.kind === 'plan_question';
  const marks = [...(key === String(index + 1) ? [] : [key]), ...(isUsual ? [spoken(cliSays.usual)] : [])];
  return `  ${index + 1}. ${label}${marks.map((mark) => ` (${mark})`).join('')}`;
}

export const decisionText = (decision: DecisionJson) =>
  menuOf(decision)?.text(decision) ??
  [decision.question, ...decision.options.map((option, index) => optionLine(decision, option, index))].join('\n');

export function runLine({ id, result, status, phase, description, dir, shownBranch }: RunJson): string {
  const what = [
    id,
    column(word(result ?? status), 9),
    column(word(phase), 14),
    description.replace(/\s+/g, ' ').slice(0, 60),
  ];
  const where = [' '.repeat(id.length), dir, shownBranch ?? []].flat();
  return `${what.join('  ')}\n${where.join('  ')}`;
}

function taskLine({ status, key, title, wait }: TaskJson): Message {
  const until = wait?.until && new Date(wait.until).toLocaleString('sv');
  return sentences(
    `  ${column(word(status), 16)} ${key}  ${title}`,
    until && cliSays.summary.until({ reason: word(wait.reason ?? 'unknown'), until }),
  );
}

const attemptLines = ({ history }: TaskJson) =>
  history.map(
    ({ number, cause }) => cause && indented(4, cliSays.summary.attempt({ number, cause: firstLineOf(cause) })),
  );

export const takeoverLines = ({ key, takeover }: TaskJson): Message[] =>
  takeover
    ? [
        cliSays.takeover.folder({ task: key, dir: takeover.dir }),
        takeover.command ? cliSays.takeover.conversation({ command: takeover.command }) : '',
      ]
    : [];

function questionLines(decision: DecisionJson): string {
  const command = ['zeus', 'answer', decision.id, '<option>', ...(decision.takesNote ? ['[--note "…"]'] : [])].join(
    ' ',
  );
  return ['', decisionText(decision), spoken(cliSays.summary.answerWith({ command }))].join('\n');
}

const usageLine = ({ usage }: RunJson) => cliSays.summary.usage({ usage: formatUsage(usage) });

const remarkLines = (run: RunJson) => [
  ...run.shortfalls.map((shortfall) => cliSays.summary.left({ shortfall })),
  ...(run.result && run.risks.length > 0
    ? [joined([say.risk.heading, ''], ':'), ...run.risks.map(({ text }) => indented(2, text))]
    : []),
  ...run.closedFindings,
  ...run.remarks,
];

export function runSummary(run: RunJson): Message {
  const { id, tasks, tests, status } = run;
  const { brief } = textOf(run) ?? {};
  const standing = cliSays.summary.standing({ id, status: word(status), phase: word(run.phase) });
  if (brief && run.finishedAt) return status === 'finished' ? brief(run) : standing;
  const landed = tasks.filter((task) => task.status === 'completed').length;
  const reported = run.phases.report?.status === 'completed' || status === 'cancelled';
  const report = textOf(run)?.keepsNoFiles ? `zeus download ${id} report.html` : join(run.dir, DOCS, REPORT_FILE);
  const { review } = run;
  // A review of one task that has landed says all that its line would.
  const listed = review && tasks.length === 1 ? [] : tasks;
  const rest = lines(
    run.result ? cliSays.summary.result({ id, result: word(run.result) }) : standing,
    !review && run.headline,
    ...listed.flatMap((task) => [taskLine(task), ...attemptLines(task)]),
    ...run.atWork.map((doing) => doingLine(doing.task, doing)),
    listed === tasks && say.report.tasksLanded({ landed, count: tasks.length }),
    tests.total > 0 && describeScore(tests),
    run.agent !== 'starter' ? usageLine(run) : run.agentCalls > 0 && cliSays.summary.noModel,
    ...(review ? [] : remarkLines(run)),
    ...(textOf(run)?.summary?.(run) ?? []),
    review?.access && say.pages.toSave({ run: id }),
    run.applied?.message,
    run.canMend && say.git.mendIt({ run: id }),
    cliSays.summary.folder({ dir: run.dir }),
    ...(run.applied?.ok && run.startCommands.length > 0
      ? [cliSays.summary.start({ command: run.startCommands.join(' && ') }), ...OFFERS]
      : []),
    reported && cliSays.summary.report({ path: report }),
    run.pushed && describePush(run.pushed),
    run.pushed?.text && paragraphs(cliSays.pull.openYourself, run.pushed.title, run.pushed.text),
    run.halt && cliSays.summary.halted({ cause: run.halt }),
    run.waitsFor && say.pull.waitsItsTurn({ run: run.waitsFor }),
    ...tasks.flatMap(takeoverLines),
    status === 'paused' && cliSays.summary.resume({ id }),
    ...run.decisions.filter((decision) => decision.status === 'open').map(questionLines),
  );
  return paragraphs(review && verdictText(run), rest);
}
