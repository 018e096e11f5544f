import { Problem } from '../../../core/messages/problem.ts';
import { carriedOver, NO_CHOICES } from '../../../core/rules/choices.ts';
import { deliveredBy } from '../../../core/rules/outcome.ts';
import { findTask } from '../../../core/rules/run.ts';
import { shareDocuments } from '../../../shared/jobs/shared-documents.ts';
import { milestoneSays } from '../messages/index.ts';
import { tickChecklist } from '../plan/checklist/tick.ts';
import { checklistOf, documentsOf, findDocuments, missingOf, readDocument } from '../plan/documents.ts';
import { type Hints, parseHints } from '../plan/order-hints.ts';
import { choosePhase, openItems, phaseDigestOf, planDigestOf } from '../plan/phases.ts';
import { readPhasePlan, refuseTooMany } from '../plan/read-phase-plan.ts';
import { orderKey } from '../rules/planning.ts';
import { ticksOf } from '../rules/ticks.ts';
import { type MilestoneContext, type MilestoneTypes, openItemsOf } from '../state.ts';
import { whyNoTask } from '../wording.ts';

const DRAFT_SHOWN = 50_000;

function plannersHints({ run }: MilestoneContext): Hints {
  const { upcoming } = run.own;
  const task = upcoming && findTask(run, orderKey(upcoming));
  if (!task) return [];
  const keys = openItemsOf(upcoming).map(({ key }) => key);
  return parseHints(deliveredBy(task) ?? null, keys).hints;
}

/** Reads the phase that is next from the plan as it now stands, with what this run has landed counted as done. */
export async function readPhase(context: MilestoneContext): Promise<MilestoneTypes['jobs']['read_phase']> {
  const { run, pool } = context;
  const {
    file,
    target,
    upcoming,
    begun,
    choices,
    drafted,
    intent,
    all,
    planDigest,
    missing,
    givenToAgents = [],
  } = run.own;
  await shareDocuments(context, await documentsOf(run));
  try {
    const text = await readDocument(run, file);
    if (text === null) return { problem: milestoneSays.planGone({ file }) };
    const checklist = checklistOf(file, tickChecklist(text, ticksOf(run)).text);
    const phase = choosePhase(checklist, file, target);
    const isAsItWas = phase !== null && phaseDigestOf(phase) === upcoming?.digest;
    // After a restore, the plan may already have the ticks of this very run.
    if (!isAsItWas && upcoming?.items.some(({ key }) => Object.hasOwn(run.landedBefore, key)))
      return {
        problem: null,
        phasePlan: { ...upcoming, unclear: [], inDoubt: [] },
        warnings: [],
        planDigest,
        missing,
        drafts: [],
      };
    if (!phase || openItems(phase).length === 0) return { problem: milestoneSays.phaseHasNoItem({ file }) };

    const isChosenFrom = begun.length === 0 && upcoming?.phase.id === phase.id;
    const carried = isChosenFrom ? carriedOver(choices, openItemsOf(upcoming), openItems(phase)) : NO_CHOICES;
    // The planner names tasks by their place, so its word holds only for the phase as it was.
    const given = isAsItWas ? givenToAgents.filter((key) => phase.items.some((item) => item.key === key)) : [];
    const { phasePlan, warnings } = await readPhasePlan(pool, {
      ...{ file, checklist, phase, all, hints: isAsItWas ? plannersHints(context) : [] },
      choices: { ...carried, include: [...(carried.include ?? []), ...given] },
    });
    if (begun.length === 0 && phasePlan.items.length === 0 && !phasePlan.inDoubt?.length)
      return { problem: whyNoTask(phasePlan, file) };
    refuseTooMany(phasePlan);
    const drafts = (intent === null ? [] : drafted).map(async (label) => ({
      label,
      text: (await readDocument(run, label))?.slice(0, DRAFT_SHOWN) ?? '',
    }));
    return {
      problem: null,
      phasePlan,
      choices: carried,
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
