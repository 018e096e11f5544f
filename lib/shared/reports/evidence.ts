// The parts of a report that show what was proved.

import { say, word } from '../../core/messages/index.ts';
import { bullets, code, fenced, plain } from '../../core/messages/markdown.ts';
import type { Message } from '../../core/messages/message.ts';
import { joined } from '../../core/messages/message.ts';
import { ABOUT_DOUBT } from '../../core/rules/claims.ts';
import { type Evidence, OTHER } from '../../core/rules/evidence.ts';
import { landingOf } from '../../core/rules/outcome.ts';
import { isShown, spotSchema } from '../../core/rules/state/proof.ts';
import type { Run } from '../../core/rules/state/run.ts';
import type { Writer } from './writer.ts';

const codes = (names: string[]) => names.map(code).join(', ');

function spotsOf({ unnoticed }: NonNullable<Evidence['proof']>, { text }: Writer): string[] {
  return spotSchema.shape.type.options.flatMap((type) => {
    const spots = unnoticed.filter((spot) => spot.type === type);
    const listed = spots.map(({ file, line, text: shown }) =>
      `${file}:${line}${shown.includes('\n') ? '\n' : '  '}${shown}`.trim(),
    );
    return spots.length > 0 ? [`${text(say.proof[type])}:`, fenced(listed.join('\n'), 'diff')] : [];
  });
}

function testsOf({ tests = [], isRefactoring, strength }: Evidence, { text }: Writer): string[] {
  if (tests.length === 0) return [];
  const shownBy = isRefactoring ? say.proof.guardedBy : say.proof.failedBefore;
  return [strength === 'proved' ? `${text(shownBy)}: ${codes(tests)}` : text(say.proof.tests({ tests: codes(tests) }))];
}

export function remarksOn(proof: NonNullable<Evidence['proof']>, writer: Writer): string[] {
  const [{ text }, { passedBefore, untestable, coarse, untried }] = [writer, proof];
  const facts = [
    passedBefore.length > 0 && `${text(say.proof.passedBefore)}: ${codes(passedBefore)}`,
    untestable && text(say.proof.untestable({ reason: plain(untestable) })),
    coarse.length > 0 && text(say.proof.coarse({ files: codes(coarse) })),
    untried > 0 && text(say.proof.untried({ count: untried })),
  ].filter((fact) => typeof fact === 'string');
  return [...(facts.length > 0 ? [bullets(facts)] : []), ...spotsOf(proof, writer)];
}

/** What stands below the table for one row. The remarks are on its task, which may have other rows too. */
function detailsOf(row: Evidence, writer: Writer): string[] {
  const [{ text, feature: label }, { feature, task = '', proof }] = [writer, row];
  return [
    ...testsOf(row, writer).flatMap((tests) => [`### ${label(feature)}`, tests]),
    ...(proof ? [`### ${text(say.proof.remarks({ task: plain(task) }))}`, ...remarksOn(proof, writer)] : []),
  ];
}

/** A task's claims are among the shortfalls, with their reasons, and so are left out here. */
export const unprovedFeatures = (run: Run, evidence: Evidence[]) =>
  evidence
    .filter((row) => !isShown(row) && row.feature !== OTHER)
    .filter(({ tests, doubts }) => !tests || run.result === 'SUCCESS' || doubts[0]?.doubt === 'not_measured')
    .map(({ feature }) => feature);

export function evidenceSection(run: Run, evidence: Evidence[], writer: Writer): string | false {
  const { text, feature: label, section, table } = writer;
  const rows = evidence.map(({ feature, strength, by, doubts, isJudgement }) => [
    feature === OTHER ? text(say.report.otherScenarios) : label(feature),
    text(isJudgement && strength === 'proved' ? say.report.judgedMet : word(strength)),
    isJudgement ? text(say.report.judgement) : by.map(run.tests.by === 'browser' ? plain : code).join(', '),
    doubts.map(({ doubt, scenario }) => `${scenario ? `${scenario}: ` : ''}${text(ABOUT_DOUBT[doubt])}`).join('; '),
  ]);
  return (
    rows.length > 0 &&
    section(
      say.report.evidence,
      table([say.report.feature, say.report.evidence, say.report.from, say.report.whyNotProved], rows),
      ...evidence.flatMap((row) => detailsOf(row, writer)),
    )
  );
}

export function testChangesSection({ tasks }: Run, { text, message, section }: Writer): string | false {
  const blocks = tasks.flatMap((task) => {
    const [{ key, title }, { diff: testDiff, ruling, discarded }] = [task, task.testGuard];
    const rolledBack = landingOf(task)?.rolledBack;
    const why = ruling ? `${text(say.report.ruledWrong)} ${plain(ruling.notes)}`.trim() : text(say.report.sentBack);
    const landed = testDiff
      ? [rolledBack ? message(say.report.rolledBackBecause({ cause: rolledBack })) : why, fenced(testDiff, 'diff')]
      : [];
    const tried = discarded ? [text(say.report.discarded({ files: discarded.map(code).join(', ') }))] : [];
    const heading = `### ${message(say.task.named({ task: key }))}: ${message(title)}`;
    return testDiff || discarded ? [heading, ...landed, ...tried] : [];
  });
  return blocks.length > 0 && section(say.report.testChanges, ...blocks);
}

export const doubtsOf = ({ doubts }: Evidence) =>
  joined(
    doubts.map(({ doubt }) => ABOUT_DOUBT[doubt]),
    '; ',
  );

/** `named` is the row's tests, or else its checks, as the reader is to see them. */
export function howProved({ tests = [], isJudgement, isPlayed, isRefactoring }: Evidence, named: Message): Message {
  const { byJudgement, passes, guardedBy, failsWithout } = say.pull.description;
  if (isJudgement) return byJudgement;
  if (isPlayed) return say.review.byScenario({ tests: named });
  return (tests.length === 0 ? passes : isRefactoring ? guardedBy : failsWithout)({ tests: named });
}
