// What work does to the tests that were there before it. Nobody rules on that here, so most of it is only shown.

import { parsePatch } from 'diff';
import { say } from '../../../lib/core/messages/index.ts';
import type { Observation } from '../../../lib/core/rules/state/proof.ts';
import type { TestSnapshot } from '../../../lib/core/rules/state/task.ts';
import { hasName } from '../../../lib/core/rules/test-names.ts';
import { runAlone } from '../../../lib/project/checks/alone.ts';
import { isSetting, isTest } from '../../../lib/project/checks/file-kinds.ts';
import { testChecksOf } from '../../../lib/project/checks/order.ts';
import type { Change } from '../../../lib/project/checks/proof/change.ts';
import type { Workbench } from '../../../lib/project/checks/proof/trials.ts';
import { beyond, lostTests, newFailures } from '../../../lib/project/checks/results/seen.ts';
import { runChecks } from '../../../lib/project/checks/round.ts';
import type { Outcome } from '../../../lib/project/checks/run-check.ts';
import { because } from '../../../lib/project/checks/run-check.ts';
import type { GuardedChange } from '../../../lib/project/checks/test-guard/changes.ts';
import { changesOfFiles, isData } from '../../../lib/project/checks/test-guard/changes.ts';
import { hasInlineTests } from '../../../lib/project/checks/test-guard/inline-tests.ts';
import type { WrittenTest } from '../../../lib/project/syntax/tests.ts';
import { testsIn } from '../../../lib/project/syntax/tests.ts';
import type { JobContext } from '../../../lib/shared/jobs/context.ts';
import type { Measure } from '../../../lib/shared/jobs/measures.ts';
import { measureAt, quietly } from '../../../lib/shared/jobs/measures.ts';
import { restoreFiles } from '../../../lib/system/git/restore-files.ts';
import { changesTo } from '../landing/guard-tests.ts';

const MOST_SHOWN = 30;

interface Checked extends Workbench {
  commit: string;
  change: Change;
  measure: Measure;
}

const bodyOf = ({ name, tokens }: WrittenTest) => tokens.replace(/\W/g, '').replace(name.replace(/\W/g, ''), '');

/** Each test of the base that the work does not have as it was, with what it has in its place. */
const alteredTests = ({ files }: Change) =>
  files.flatMap(({ path: file, sources }) => {
    if (!sources || !(isTest(file) || hasInlineTests(file))) return [];
    const [before, now] = [testsIn(sources.before), testsIn(sources.now)];
    return before
      .filter((old) => old.name && !now.some(({ tokens }) => tokens === old.tokens))
      .map((old) => ({
        ...{ file, name: old.name },
        successor: now.find(({ name }) => name === old.name),
        isRenamed: now.some((one) => bodyOf(one) === bodyOf(old) && !before.some(({ name }) => name === one.name)),
      }));
  });

type AlteredTest = ReturnType<typeof alteredTests>[number];

function firstChangedLine(diff: string): number | null {
  const [{ newStart = 0, lines = [] } = {}] = parsePatch(diff)[0]?.hunks ?? [];
  return newStart + lines.findIndex((line) => /^[-+]/.test(line)) || null;
}

/** A recording says whatever the code gave when it was made, so a new one can't show that the code is right. */
const isRecording = ({ file, kind }: GuardedChange) =>
  file !== undefined && kind === 'correction' && isData(file) && !isSetting(file);

function observationsOf(guarded: GuardedChange, change: Change, altered: AlteredTest[]): Observation[] {
  const { file = null, kind, what, diff } = guarded;
  const line =
    file && change.files.some(({ path, status }) => path === file && status !== 'D') ? firstChangedLine(diff) : null;
  if (isRecording(guarded)) return [{ type: 'weakened', file, line, text: say.check.recordingRewritten }];
  const tests = altered.filter((one) => one.file === file && !one.isRenamed);
  if (tests.length === 0) return [{ type: kind === 'hollow' ? 'weakened' : 'changed', file, line, text: what }];
  return tests.map(({ name: test, successor }) => ({
    ...{ type: 'changed', file, line: successor?.lines[0] ?? null },
    text: successor ? say.check.testChanged({ test }) : say.check.testDropped({ test }),
  }));
}

/** Runs tests with the base's files of tests in the worktree. An empty list stands for all tests. */
async function runOldTests(context: JobContext, base: string, checked: Checked, ids: string[]): Promise<Outcome[]> {
  const { worktree, cwd, stack, commands, change } = checked;
  const paths = change.files.flatMap(({ path, status }) => (status !== 'A' && isTest(path) ? path : []));
  const checks = because('old_tests', quietly(context));
  if (paths.length === 0) return [];
  await restoreFiles(worktree, base, paths);
  const alone = await runAlone(checked, ids, checks);
  return alone.length > 0 ? alone : runChecks(cwd, stack, testChecksOf(commands), checks);
}

/** The tests that no longer run, and that the work would not pass. Where a runner names none, its check stands for them. */
async function droppedFailing(
  context: JobContext,
  base: string,
  checked: Checked,
  guarded: GuardedChange[],
  altered: AlteredTest[],
): Promise<Observation[]> {
  const before = await measureAt(context, base);
  const testOf = (id: string) => altered.find(({ name }) => hasName(id, name));
  // A check that has only got another name still runs its tests.
  const elsewhere = [...checked.measure.values()].flatMap(({ passed }) => passed);
  const lost = [...before]
    .flatMap(([name, old]) => {
      const now = checked.measure.get(name);
      return now ? lostTests(old, now) : beyond(old.passed, elsewhere);
    })
    .filter((id) => !testOf(id)?.isRenamed);
  const isUnnamed = [...before.values()].every(({ listed }) => listed === 0);
  if (lost.length === 0 && !(isUnnamed && guarded.some(({ kind }) => kind === 'removal'))) return [];

  const outcomes = await runOldTests(context, base, checked, lost);
  const failing = isUnnamed
    ? outcomes.flatMap(({ name, command, seen }) => (newFailures(before.get(name), seen).length > 0 ? command : []))
    : beyond(
        lost,
        outcomes.flatMap(({ seen }) => seen.passed),
      );
  return failing.map((test) => ({
    ...{ type: 'weakened', file: testOf(test)?.file ?? null, line: testOf(test)?.successor?.lines[0] ?? null },
    text: say.check.droppedFailing({ test }),
  }));
}

/** Nothing is run again for work that has failed. The worktree's files may be others afterwards. */
export async function changesToTests(
  context: JobContext,
  snapshot: TestSnapshot,
  checked: Checked,
  hasPassed: boolean,
): Promise<Observation[]> {
  const { commit, change } = checked;
  const changed = new Map(change.files.map(({ path, status }) => [path, status]));
  const guarded = hasPassed
    ? await changesTo(context, snapshot, [], { ...checked, changed })
    : (await changesOfFiles(context.pool, snapshot, commit, changed)).changes;
  const altered = alteredTests(change);
  const dropped = hasPassed ? await droppedFailing(context, snapshot.commit, checked, guarded, altered) : [];
  const all = [...dropped, ...guarded.flatMap((one) => observationsOf(one, change, altered))];
  return (['weakened', 'changed'] as const).flatMap((type) =>
    all.filter((one) => one.type === type).slice(0, MOST_SHOWN),
  );
}
