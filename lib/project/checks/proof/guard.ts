// A refactoring keeps behaviour, so its proof is that tests from before it would notice a fault in what it has changed.

import type { CodePlace } from '../../../core/rules/state/proof.ts';
import { awakeNow } from '../../../system/machine/awake.ts';
import { mutantsIn } from '../../syntax/mutants.ts';
import { lineAt } from '../../syntax/parse.ts';
import { relatedTests, selectionOf } from './selection.ts';
import type { Experiment } from './take-out.ts';
import { noticersIn, outputsOf, reactionsTo } from './take-out.ts';
import type { PartFault, Version } from './versions.ts';
import { faultsOf, placeOf, unharmed, versionWith, withEdits } from './versions.ts';
import type { TriedPart } from './weak-spots.ts';
import { noticing } from './weak-spots.ts';

const MOST_MUTANTS = 3;

export interface Guard {
  /** The tests that pass before and after the change, and have noticed a fault. */
  tests: string[];
  unguarded: CodePlace[];
  parts?: TriedPart[];
  /** How many parts there was no time for. */
  untried: number;
}

function mutantsWithin({ file, part }: PartFault): Version[] {
  const [first, last] = [lineAt(file.now, part.start), lineAt(file.now, part.end)];
  const lines = new Set(Array.from({ length: last - first + 1 }, (_, index) => first + index));
  const mutants = file.sources ? mutantsIn(file.sources.now, lines).slice(0, MOST_MUTANTS) : [];
  return mutants.map((edit) => new Map([[file.path, withEdits(file, [edit])]]));
}

/** `passesBefore` says whether a test passes without the change. The tests that name the code are tried before all are. */
export async function guardOf(
  start: Omit<Experiment, 'sound'>,
  passesBefore: (id: string) => boolean,
  endsAt: number,
): Promise<Guard> {
  const { change, trials } = start;
  const [tests, parts]: [Set<string>, TriedPart[]] = [new Set(), []];
  let open = faultsOf(change, 'spoil');
  const untried = new Set(open);
  const related = open.length > 0 ? selectionOf([...change.tests, ...(await relatedTests(trials.top, change))]) : null;

  async function isNoticed(experiment: Experiment, fault: PartFault): Promise<boolean> {
    for (const version of [versionWith([fault]), ...mutantsWithin(fault)]) {
      if (awakeNow() >= endsAt) return false;
      const trial = await trials.runForVerdict(version);
      const noticers = noticersIn(reactionsTo(experiment, trial)).filter(passesBefore);
      if (noticers.length === 0) continue;
      for (const id of noticers) tests.add(id);
      parts.push({ ...placeOf(fault), ...noticing(outputsOf(experiment, trial, noticers), noticers) });
      return true;
    }
    untried.delete(fault);
    return false;
  }

  for (const selection of related ? [related, null] : [null]) {
    if (open.length === 0 || awakeNow() >= endsAt) break;
    const experiment = { ...start, sound: await trials.begin(selection, unharmed(change)) };
    const left = [];
    for (const fault of open) if (!(await isNoticed(experiment, fault))) left.push(fault);
    open = left;
    if (!trials.selection) break;
  }
  const unguarded = open.filter((fault) => !untried.has(fault)).map(placeOf);
  return {
    tests: [...tests],
    unguarded,
    parts: [...parts, ...unguarded.map((place) => ({ ...place, noticedBy: [] }))],
    untried: open.filter((fault) => untried.has(fault)).length,
  };
}
