// The parts of a report that show what was proved.

import { say, word } from '../../core/messages/index.ts';
import { bullets, code, fenced, plain } from '../../core/messages/markdown.ts';
import type { Message } from '../../core/messages/message.ts';
import type { Evidence } from '../../core/rules/evidence.ts';
import { OTHER } from '../../core/rules/evidence.ts';
import { landingOf } from '../../core/rules/outcome.ts';
import type { Run } from '../../core/rules/state/run.ts';
import type { Writer } from './writer.ts';

const DOUBTS: Record<Evidence['doubts'][number]['doubt'], Message> = {
  failed: say.report.testFails,
  weak: say.report.testProvesNothing,
  skipped: say.report.testSkipped,
  missing: say.report.noTest,
  flaky: say.report.flaky,
  faults: say.report.appErrors,
  no_scenario: say.report.noScenario,
  left_out: say.report.noFeature,
  not_run: say.report.testsNotRun,
  not_landed: say.report.notLanded,
  check_fails: say.report.checkFails,
  no_checks: say.report.noCheckTests,
  no_own_test: say.report.noOwnTest,
  passes_before: say.report.passesBefore,
  not_judged: say.report.notJudged,
  finding_open: say.report.findingOpen,
  data_lost: say.report.dataLost,
  data_unseen: say.report.dataUnseen,
};

function proofOf({ feature, proof, isRefactoring, strength }: Evidence, { text, feature: label }: Writer): string[] {
  if (isRefactoring && strength === 'proved') return [`### ${label(feature)}`, text(say.report.refactoring)];
  if (!proof) return [];
  const { failedBefore, passedBefore, hunks, unnoticed } = proof;
  const facts = [
    failedBefore.length > 0 && say.report.failedBefore({ tests: failedBefore.map(code).join(', ') }),
    passedBefore.length > 0 && say.report.passedBefore({ tests: passedBefore.map(code).join(', ') }),
    hunks.total > 0 && say.report.hunksUndone(hunks),
  ].filter((fact) => fact !== false);
  const shown = unnoticed.flatMap(({ file, line, diff }) => [code(`${file}:${line}`), fenced(diff, 'diff')]);
  return facts.length > 0 ? [`### ${label(feature)}`, bullets(facts.map(text)), ...shown] : [];
}

export function evidenceSection(run: Run, evidence: Evidence[], writer: Writer): string | false {
  const { text, feature: label, section, table } = writer;
  const rows = evidence.map(({ feature, strength, by, doubts, isJudgement }) => [
    feature === OTHER ? text(say.report.otherScenarios) : label(feature),
    text(isJudgement && strength === 'proved' ? say.report.judgedMet : word(strength)),
    isJudgement ? text(say.report.judgement) : by.map(run.tests.by === 'browser' ? plain : code).join(', '),
    doubts.map(({ doubt, scenario }) => `${scenario ? `${scenario}: ` : ''}${text(DOUBTS[doubt])}`).join('; '),
  ]);
  return (
    rows.length > 0 &&
    section(
      say.report.evidence,
      table([say.report.feature, say.report.evidence, say.report.from, say.report.whyNotProved], rows),
      ...evidence.flatMap((row) => proofOf(row, writer)),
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
    const heading = `### ${plain(key)}: ${message(title)}`;
    return testDiff || discarded ? [heading, ...landed, ...tried] : [];
  });
  return blocks.length > 0 && section(say.report.testChanges, ...blocks);
}
