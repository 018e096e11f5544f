import { readProjectFile } from '../../../git/project.ts';
import type { JobContext } from '../../../jobs/context.ts';
import { shareDocuments } from '../../../jobs/shared-documents.ts';
import { Problem } from '../../../messages/problem.ts';
import type { JobResults } from '../../../rules/jobs.ts';
import { milestoneSays } from '../messages/index.ts';
import { tickChecklist } from '../plan/checklist/tick.ts';
import { checklistOf, documentsOf, findDocuments, missingOf, readDocument } from '../plan/documents.ts';
import { type Hints, parseHints } from '../plan/order-hints.ts';
import { choosePhase, openItems, phaseDigestOf, planDigestOf } from '../plan/phases.ts';
import { readRound, refuseTooMany } from '../plan/read-round.ts';
import { orderKey } from '../rules/planning.ts';
import { ticksOf } from '../rules/ticks.ts';
import { milestoneOf, orderFile } from '../state.ts';

const DRAFT_SHOWN = 50_000;

async function plannersHints({ run, pool }: JobContext): Promise<Hints> {
  const { upcoming } = milestoneOf(run);
  const task = upcoming && run.tasks.find(({ key }) => key === orderKey(upcoming));
  if (!task) return [];
  // An earlier release committed it.
  const text = task.commit
    ? await readProjectFile(pool, task.commit, orderFile(upcoming.phase.id))
    : (task.advice ?? null);
  return parseHints(
    text,
    upcoming.items.map(({ key }) => key),
  ).hints;
}

/** Reads the phase that is next from the plan as it now stands, with what this run has landed counted as done. */
export async function readPhase(context: JobContext): Promise<JobResults['read_phase']> {
  const { run, pool } = context;
  const { file, target, upcoming, rounds, choices, drafted, intent, all, planDigest, missing } = milestoneOf(run);
  await shareDocuments(context, await documentsOf(run));
  try {
    const text = await readDocument(run, file);
    if (text === null) return { problem: milestoneSays.planGone({ file }) };
    const checklist = checklistOf(file, tickChecklist(text, ticksOf(run)).text);
    const phase = choosePhase(checklist, file, target);
    const isAsItWas = phase !== null && phaseDigestOf(phase) === upcoming?.digest;
    // After a restore, the plan may already have the ticks of this very run.
    if (!isAsItWas && upcoming?.items.some(({ key }) => Object.hasOwn(run.landedBefore, key)))
      return { problem: null, round: { ...upcoming, unclear: [] }, warnings: [], planDigest, missing, drafts: [] };
    if (!phase || openItems(phase).length === 0) return { problem: milestoneSays.phaseHasNoItem({ file }) };

    // Choices and hints name tasks by their place, so they hold only for the phase as it was.
    const given = isAsItWas && {
      choices: rounds.length === 0 ? choices : undefined,
      hints: await plannersHints(context),
    };
    const { round, warnings } = await readRound(pool, { file, checklist, phase, all, ...given });
    if (round.items.length === 0) return { problem: milestoneSays.phaseHasNoItem({ file }) };
    refuseTooMany(round);
    const drafts = (intent === null ? [] : drafted).map(async (label) => ({
      label,
      text: (await readDocument(run, label))?.slice(0, DRAFT_SHOWN) ?? '',
    }));
    return {
      problem: null,
      round,
      warnings,
      planDigest: planDigestOf(checklist),
      missing: missingOf(await findDocuments(run.dir, file)).filter((name) => !drafted.includes(name)),
      drafts: await Promise.all(drafts),
    };
  } catch (error) {
    if (error instanceof Problem) return { problem: error.said };
    throw error;
  }
}
