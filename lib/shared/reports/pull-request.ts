// What a reviewer of a pull request is told of the runs whose work it has.

import { say, word } from '../../core/messages/index.ts';
import { bullets, code, document, fenced, plain } from '../../core/messages/markdown.ts';
import { isCoded, type Message, sentences } from '../../core/messages/message.ts';
import { standingOf } from '../../core/rules/checks.ts';
import { type Evidence, OTHER } from '../../core/rules/evidence.ts';
import { describeFinding, isClosed, isMended } from '../../core/rules/findings.ts';
import type { RunWithRules } from '../../core/rules/kind-rules.ts';
import { commitOf, hasLanded } from '../../core/rules/outcome.ts';
import { closedFindingsOf, judgedClaimsOf, shortfallsOf, standingWork } from '../../core/rules/result.ts';
import { aboutRisk, risksOfRun } from '../../core/rules/risks.ts';
import type { CheckResult } from '../../core/rules/state/project.ts';
import { isShown } from '../../core/rules/state/proof.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { doubtsOf, howProved, remarksOn, unprovedFeatures } from './evidence.ts';
import type { Writer } from './writer.ts';

const { description: says } = say.pull;
const MOST_TESTS = 5;

export interface Assessment {
  subject: RunWithRules;
  rows: Evidence[];
  /** What keeps it from being proved, and what rests on a model's judgement. */
  lacks: Message[];
  judged: Message[];
}

/** A folder of this machine means nothing to a reviewer. */
const withoutFolders = (command: string) => command.replace(/(?<=^|[\s='"])~?(?:\/[^\s/'"]+)*\/(?=[^\s/])/g, '…/');

function withShortCommand(message: Message): Message {
  if (!isCoded(message) || typeof message.params.command !== 'string') return message;
  return { ...message, params: { ...message.params, command: withoutFolders(message.params.command) } };
}

const ABOUT_A_ROW = [say.proof.notProved({ claim: '', why: '' }).code, say.report.notProved({ unproved: '' }).code];
const isInTable = (lack: Message) => isCoded(lack) && ABOUT_A_ROW.includes(lack.code);

/**
 * A run as it bears on its pull request. It is read once it has been pushed, a round's failed tasks have left nothing
 * there, and a check that failed has been mended if all pass on the last run.
 */
function asPushed(run: Run, last: Run): Run {
  const isMended = run.tests.by === 'checks' && last.tests.by === 'checks' && last.project.checks.every(({ ok }) => ok);
  return {
    ...{ ...run, notPushed: undefined, pushed: { pullRequest: null } },
    tasks: run.isRound ? run.tasks.filter(hasLanded) : run.tasks,
    ...(isMended && run.tests.verdict !== 'SKIPPED' && { tests: last.tests, project: last.project }),
  };
}

export function assess(subjects: RunWithRules[], evidenceOf: (run: Run) => Evidence[]): Assessment[] {
  return subjects.map(({ run: stored, rules }) => {
    const run = asPushed(stored, subjects.at(-1)?.run ?? stored);
    const [subject, rows] = [{ run, rules }, evidenceOf(run)];
    const unproved = unprovedFeatures(run, rows).map((claim) => say.report.notProved({ unproved: claim }));
    return {
      subject,
      rows,
      lacks: [...shortfallsOf(subject).map(withShortCommand), ...unproved],
      judged: judgedClaimsOf(subject),
    };
  });
}

function headlineOf(all: Assessment[]): Message {
  const rows = all.flatMap((one) => one.rows);
  if (all.some(({ lacks }) => lacks.length > 0)) return says.notProved;
  if (all.some(({ judged }) => judged.length > 0) || rows.some(({ isJudgement }) => isJudgement)) return says.judged;
  return rows.some(({ strength }) => strength === 'proved') ? says.proved : says.needsNoTest;
}

export const verdictInShort = (all: Assessment[]) => sentences(headlineOf(all), all.flatMap(({ lacks }) => lacks)[0]);

function evidenceCell(row: Evidence, { text }: Writer): string {
  const { strength, by, tests = [], isJudgement } = row;
  const names = tests.length > 0 ? tests : by.map(withoutFolders);
  const shown = [...names.slice(0, MOST_TESTS).map(code), ...(names.length > MOST_TESTS ? ['…'] : [])].join(', ');
  if (!isShown(row)) return text(says.unproved({ why: doubtsOf(row) }));
  return text(strength === 'needs_no_test' && !isJudgement ? word(strength) : howProved(row, shown));
}

/** A round's work gets a row only where it changed code, and scenarios beyond the request where they prove something. */
function claimsTable(all: Assessment[], writer: Writer): string | false {
  const rows = all.flatMap(({ subject: { run }, rows: own }) =>
    own.filter((row) => (row.feature !== OTHER || isShown(row)) && !(run.isRound && row.strength === 'needs_no_test')),
  );
  const cells = rows.map((row) => [
    writer.feature(row.feature === OTHER ? say.report.otherScenarios : row.feature),
    evidenceCell(row, writer),
  ]);
  return cells.length > 0 && writer.table([says.claim, say.report.evidence], cells);
}

/** An open finding that is more than a suggestion is among what the work lacks. A later run may have followed one. */
const suggestionsOf = (subject: RunWithRules, isLast: boolean, { message, text }: Writer) => [
  ...standingWork(subject).flatMap((task) =>
    (task.attempt.findings ?? [])
      .filter((finding) => finding.severity === 'minor' && !isClosed(finding) && !isMended(finding))
      .map((finding) => plain(describeFinding(finding)))
      .map((suggestion) => (isLast ? suggestion : text(says.madeAt({ suggestion, commit: commitOf(task) ?? '' })))),
  ),
  ...closedFindingsOf(subject).map(message),
];

function checkLine(run: Run, check: CheckResult, { text }: Writer): string {
  const { command, provesLittle, failures = [] } = check;
  const outcomes = {
    passed: provesLittle ? say.report.passedWithoutTests : word('passed'),
    old: says.failsAsBefore({ failures: failures.slice(0, MOST_TESTS).map(code).join(', ') }),
    blind: says.checksNothing,
    failed: word('failed'),
  };
  return `${code(withoutFolders(command))}: ${text(outcomes[standingOf(run, check)])}`;
}

function changedTests(subject: RunWithRules, { text }: Writer): string[] {
  return standingWork(subject).flatMap(({ testGuard: { diff, ruling } }) =>
    diff && ruling ? [`${text(say.report.ruledWrong)} ${plain(ruling.notes)}`.trim(), fenced(diff, 'diff')] : [],
  );
}

/** The gravest first. It holds no HTML, since all that is posted is kept from having any. */
export function renderForReview(all: Assessment[], writer: Writer): string {
  const { text, message } = writer;
  const part = (title: Message, blocks: string[]) =>
    blocks.length > 0 && document(`### ${text(title)}`, ...blocks).trim();
  const list = (title: Message, lines: string[]) => part(title, lines.length > 0 ? [bullets([...new Set(lines)])] : []);
  const subjects = all.map(({ subject }) => subject);
  const last = subjects.at(-1)?.run;
  const checks = last?.project.checks.filter(({ name, isSetup }) => name !== 'install' && !isSetup) ?? [];
  const proofs = all.flatMap(({ rows }) => rows.flatMap(({ proof }) => proof ?? []));
  return document(
    `**${text(headlineOf(all))}**`,
    claimsTable(all, writer),
    list(says.lacks, all.flatMap(({ lacks }) => lacks.filter((lack) => !isInTable(lack))).map(message)),
    list(say.risk.heading, subjects.flatMap(risksOfRun).map(aboutRisk).map(message)),
    part(
      say.report.testChanges,
      subjects.flatMap((subject) => changedTests(subject, writer)),
    ),
    list(
      says.suggestions,
      subjects.flatMap((subject) => suggestionsOf(subject, subject.run === last, writer)),
    ),
    part(
      says.unnoticed,
      proofs.flatMap((proof) => remarksOn({ ...proof, passedBefore: [], untried: 0 }, writer)),
    ),
    last &&
      list(
        say.report.checks,
        checks.map((check) => checkLine(last, check, writer)),
      ),
  );
}
