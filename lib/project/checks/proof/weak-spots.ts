// What the tests of a proved change still miss: parts that can be taken out, lines that never run, and small faults.

import type { CodePlace } from '../../../core/rules/state/proof.ts';
import { awakeNow } from '../../../system/machine/awake.ts';
import type { Edit } from '../../syntax/grammar.ts';
import { edited } from '../../syntax/grammar.ts';
import { mutantsIn } from '../../syntax/mutants.ts';
import { lineAt } from '../../syntax/parse.ts';
import type { ChangedPart } from '../../syntax/parts.ts';
import type { Change, CodeFile } from './change.ts';
import { addedLines, linesThatAct } from './change.ts';
import type { Coverage } from './coverage.ts';
import { coverageOf } from './coverage.ts';
import type { Experiment, Outputs } from './take-out.ts';
import { noticersIn, outputsOf, reactionsTo, withWhatWasRemoved } from './take-out.ts';
import type { Version } from './versions.ts';
import { faultsOf, placeOf, versionWith, withEdits } from './versions.ts';

const MOST_MUTANTS = 12;
const LINE_SHOWN = 200;

const MOST_SHOWN = 3;

/** A part that has had a trial of its own, with the tests that noticed. */
export type TriedPart = CodePlace & { noticedBy: string[]; outputs?: Outputs };

export const noticing = (outputs: Outputs, noticedBy: string[]) => ({
  noticedBy,
  outputs: outputs.slice(0, MOST_SHOWN),
});

type Noticing = ReturnType<typeof noticing>;

export interface WeakSpots {
  parts: TriedPart[];
  coverage?: Coverage;
  unrun: CodePlace[];
  survivors: CodePlace[];
  /** The mutants that a test has noticed. */
  caught?: CodePlace[];
  /** How many parts and mutants there was no time for. */
  untried: number;
}

/** From each part in turn, so that one long function does not use them all up. */
function mutantsOf({ code }: Change) {
  const byPart = code.flatMap((file) => {
    const all = file.sources ? mutantsIn(file.sources.now, new Set(addedLines(file).map(({ number }) => number))) : [];
    return file.parts.map((part) =>
      all
        .filter(({ start }) => start >= part.start && start < part.end)
        .map((edit, turn) => ({ file, part, edit, turn })),
    );
  });
  return byPart
    .flat()
    .sort((a, b) => a.turn - b.turn)
    .slice(0, MOST_MUTANTS);
}

function described(file: CodeFile, edit: Edit): CodePlace {
  const line = lineAt(file.now, edit.start);
  const [before, after] = [file.now, edited(file.now, [edit])].map((text) =>
    text.split('\n')[line - 1]?.trim().slice(0, LINE_SHOWN),
  );
  return { file: file.path, line, text: `-${before}\n+${after}` };
}

/** `whole` has the tests that noticed the whole change. No trial is begun that would end after `endsAt`. */
export async function weakSpotsOf(experiment: Experiment, whole: Noticing, endsAt: number): Promise<WeakSpots> {
  const { change, trials } = experiment;
  const spots: WeakSpots = { parts: [], unrun: [], survivors: [], untried: 0 };
  const hasTime = () => awakeNow() + trials.soundMs < endsAt;

  /** Null where the trial says nothing: it did not fit in the time, or its code did not build. */
  async function noticersOf(version: Version): Promise<Noticing | null> {
    const trial =
      hasTime() && (await trials.run(version, { timeoutMs: Math.min(endsAt - awakeNow(), 2 * trials.soundMs + 2000) }));
    if (!trial || trial.isCutOff) spots.untried += 1;
    if (!trial || trial.isCutOff) return null;
    const reactions = reactionsTo(experiment, trial);
    const found = noticersIn(reactions);
    return found.length > 0 || [...experiment.sound.passed].every((id) => reactions.get(id) === 'passes')
      ? noticing(outputsOf(experiment, trial, found), found)
      : null;
  }

  const all = faultsOf(change, 'undo');
  const faults = all.filter(({ part }) => part.type !== 'removed' && part.type !== 'value');
  const missed = new Set<ChangedPart>();
  for (const fault of faults) {
    const found = all.length === 1 ? whole : await noticersOf(versionWith(withWhatWasRemoved(fault, all)));
    if (found) spots.parts.push({ ...placeOf(fault), ...found });
    if (found?.noticedBy.length === 0) missed.add(fault.part);
  }

  spots.coverage = await coverageOf(experiment, endsAt);
  const unrun = new Map(
    spots.coverage.map(([path, lines]) => [path, lines.flatMap(([line, hasRun]) => (hasRun ? [] : line))]),
  );
  for (const file of change.code) {
    const lines = linesThatAct(file).filter(({ number }) => unrun.get(file.path)?.includes(number));
    const isInMissed = (line: number) =>
      file.parts.some(
        (part) => missed.has(part) && line >= lineAt(file.now, part.start) && line <= lineAt(file.now, part.end),
      );
    spots.unrun.push(
      ...lines.flatMap(({ number, text }) =>
        isInMissed(number) ? [] : { file: file.path, line: number, text: text.trim().slice(0, LINE_SHOWN) },
      ),
    );
  }

  for (const { file, part, edit } of mutantsOf(change)) {
    if (missed.has(part) || unrun.get(file.path)?.includes(lineAt(file.now, edit.start))) continue;
    const found = await noticersOf(new Map([[file.path, withEdits(file, [edit])]]));
    if (found?.noticedBy.length === 0) spots.survivors.push(described(file, edit));
    else if (found) spots.caught = [...(spots.caught ?? []), described(file, edit)];
  }
  return spots;
}
