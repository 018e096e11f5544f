// Where work breaks something, as files and lines.

import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { say } from '../../../lib/core/messages/index.ts';
import type { Message } from '../../../lib/core/messages/message.ts';
import { lines, sentences } from '../../../lib/core/messages/message.ts';
import type { Observation } from '../../../lib/core/rules/state/proof.ts';
import { hasName, isNamed } from '../../../lib/core/rules/test-names.ts';
import { pathOf } from '../../../lib/project/checks/diagnostics/diagnose.ts';
import type { Complaint } from '../../../lib/project/checks/diagnostics/reading.ts';
import { firstLine } from '../../../lib/project/checks/diagnostics/reading.ts';
import type { Change } from '../../../lib/project/checks/proof/change.ts';
import { sourceOf, testFileOf } from '../../../lib/project/checks/proof/change.ts';
import { filesHolding } from '../../../lib/project/checks/proof/selection.ts';
import type { Workbench } from '../../../lib/project/checks/proof/trials.ts';
import { keyOf } from '../../../lib/project/checks/results/seen.ts';
import { textIn } from '../../../lib/project/checks/stacks/stack.ts';
import { unresolvedImports } from '../../../lib/project/checks/unresolved-imports.ts';
import type { Blamed } from '../../../lib/shared/jobs/check-work.ts';
import type { JobContext } from '../../../lib/shared/jobs/context.ts';
import { checkContext } from '../../../lib/shared/jobs/context.ts';

const [MOST_PLACES, LINES_KEPT] = [30, 15];

type Place = Pick<Observation, 'file' | 'line'>;

async function placeOf(top: string, folder: string, id: string, complaint?: Complaint): Promise<Place> {
  const named = complaint?.file && relative(top, join(folder, await pathOf(folder, complaint.file)));
  if (named && existsSync(join(top, named)) && !/^\.\.|node_modules|\.venv/.test(named))
    return { file: named, line: complaint.line };
  const [{ path = null } = {}] = (await filesHolding(top, [id])) ?? [];
  const tests = path ? testFileOf(path, sourceOf(path, await textIn(top, path))).tests : [];
  return { file: path, line: tests.find(({ name }) => hasName(id, name))?.lines[0] ?? null };
}

function aboutTest(test: string, { failedCases }: Blamed, complaint?: Complaint): Message {
  const {
    expected = null,
    actual = null,
    message = failedCases?.find(({ id }) => id === test)?.message,
  } = complaint ?? {};
  const hasValues = expected !== null && actual !== null;
  return sentences(
    say.check.testBreaks({ test }),
    hasValues ? say.check.expectedAndActual({ expected, actual }) : firstLine(message ?? ''),
  );
}

async function placesIn(top: string, cwd: string, check: Blamed): Promise<Observation[]> {
  const { command, complaints, seen, tail, folder } = check;
  const places: Observation[] = [];
  for (const id of [...new Set(check.blamed)].slice(0, MOST_PLACES)) {
    const complaint = complaints.find((one) => keyOf(one) === id || (one.test !== null && isNamed(id, one.test)));
    const isTest = seen.failed.includes(id);
    if (!complaint && !isTest) continue;
    const text = isTest ? aboutTest(id, check, complaint) : `${firstLine(complaint?.message ?? '')} (${command})`;
    places.push({ type: 'broken', text, ...(await placeOf(top, join(cwd, folder), id, complaint)) });
  }
  const text = lines(say.run.checkFails({ command }), ...tail.split('\n').slice(-LINES_KEPT));
  return places.length > 0 ? places : [{ type: 'broken', file: null, line: null, text }];
}

/** The new failures of the checks or, where there are none, the imports that resolve to nothing. */
export async function brokenPlaces(
  context: JobContext,
  { worktree: { path: top }, cwd, failed }: Workbench & { failed: Blamed[] },
  change: Change,
): Promise<Observation[]> {
  if (failed.length > 0) return (await Promise.all(failed.map((check) => placesIn(top, cwd, check)))).flat();
  const imports = await unresolvedImports(top, cwd, change, checkContext(context));
  return imports.map((one) => ({ type: 'broken', file: one.file, line: one.line, text: say.proof.unresolved(one) }));
}
