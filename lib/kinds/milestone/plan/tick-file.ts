import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { Problem } from '../../../messages/problem.ts';
import type { Run } from '../../../rules/run.ts';
import { ticksOf } from '../rules/ticks.ts';
import { tickChecklist } from './checklist/tick.ts';
import { readPlanText } from './documents.ts';

/** A copy of the plan with the run's ticks and notes. Without text when the file is gone or can't be read. */
export async function tickedCopy(run: Run, dir: string, file: string) {
  try {
    const before = await readPlanText(dir, file);
    if (before === null) return { before, text: null, conflicts: [`${file} was not ticked: it is no longer there.`] };
    return { before, ...tickChecklist(before, ticksOf(run)) };
  } catch (error) {
    if (error instanceof Problem)
      return { before: null, text: null, conflicts: [`Nothing was ticked. ${error.message}`] };
    throw error;
  }
}

/** Ticks the plan in place, and returns what could not be ticked. */
export async function tickFile(run: Run, dir: string, file: string): Promise<string[]> {
  const { before, text, conflicts } = await tickedCopy(run, dir, file);
  if (text !== null && text !== before) await writeFileAtomic(join(dir, file), text);
  return conflicts;
}
