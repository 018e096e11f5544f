// The parts of a report that show what was proved.

import { code, fenced, plain } from '../messages/markdown.ts';
import type { Evidence } from '../rules/evidence.ts';
import { OTHER } from '../rules/evidence.ts';
import { rowOf } from '../rules/roles.ts';
import type { Run } from '../rules/state/run.ts';
import type { Writer } from './writer.ts';

const DOUBTS: Record<Evidence['doubts'][number]['doubt'], string> = {
  failed: 'its test fails',
  weak: 'its test proves nothing',
  skipped: 'its test was skipped',
  missing: 'it has no test',
  flaky: 'it passed only on a second try',
  faults: 'the app had errors during it',
  no_scenario: 'no scenario names it',
  left_out: 'the planner ruled that it is no feature',
  not_run: 'its tests did not run',
  not_landed: 'the task did not land',
  check_fails: 'a check fails',
  no_checks: 'no check tests it',
  no_own_test: 'the checks pass, but the task added no test',
};

export function evidenceSection(
  run: Run,
  evidence: Evidence[],
  { say, feature: label, section, table }: Writer,
): string | false {
  const rows = evidence.map(({ feature, strength, by, doubts }) => [
    feature === OTHER ? say('Other scenarios') : label(feature),
    say(strength),
    by.map(run.tests.by === 'browser' ? plain : code).join(', '),
    doubts.map(({ doubt, scenario }) => `${scenario ? `${scenario}: ` : ''}${say(DOUBTS[doubt])}`).join('; '),
  ]);
  return rows.length > 0 && section('Evidence', table(['Feature', 'Evidence', 'From', 'Why not proved'], rows));
}

export function testChangesSection({ tasks }: Run, { say, message, section }: Writer): string | false {
  const blocks = tasks.flatMap(({ key, role, title, rolledBack, exam: { diff: testDiff, ruling, discarded } }) => {
    const why = ruling
      ? `${say('The architect ruled that the test was wrong.')} ${plain(ruling.notes)}`.trim()
      : say('The test proved nothing, and went back to the tester.');
    const landed = testDiff ? [rolledBack ? message(`Rolled back. ${rolledBack}`) : why, fenced(testDiff, 'diff')] : [];
    const tried = discarded
      ? [say(`It tried to change ${discarded.map(code).join(', ')}, which its role may not. That was discarded.`)]
      : [];
    const heading = `### ${plain(key)}: ${rowOf({ role }).followsPlan ? plain(title) : message(title)}`;
    return testDiff || discarded ? [heading, ...landed, ...tried] : [];
  });
  return blocks.length > 0 && section('Changes to tests', ...blocks);
}
