// The trial on which a proof rests: the change's behaviour is taken out, its names stay, and its tests run.

import { hasName } from '../../../core/rules/test-names.ts';
import type { Change } from './change.ts';
import type { Failing, KnownTests } from './noticing.ts';
import type { Trial, Trials } from './trials.ts';
import type { PartFault } from './versions.ts';
import { faultsAt, faultsOf, versionWith } from './versions.ts';

const MOST_ROUNDS = 4;
const MOST_ALONE = 6;
const [MOST_OUTPUTS, LONGEST_OUTPUT] = [20, 1500];

/** What every step of a proof works with. `sound` is the run of the selected tests on the work. */
export interface Experiment {
  change: Change;
  trials: Trials;
  known: KnownTests;
  sound: Trial;
  /** The commands of the checks, which stand for the tests of a runner that names none. */
  wholeChecks: string[];
}

/** What each test has done without the change. `passes` also stands for a test whose failure is not the change's. */
export type Reactions = Map<string, Failing | 'passes'>;

/** For the tests that pass on the work, and that this trial has got to. */
export function reactionsTo({ known, sound, wholeChecks }: Experiment, trial: Trial): Reactions {
  const reactions: Reactions = new Map();
  // Code that calls `exit` takes the runner with it, before that has reported anything.
  const hasDied = trial.passed.size === 0 && [...trial.failed.keys()].every((id) => wholeChecks.includes(id));
  const lastWords = hasDied ? [...trial.failed.values()].join('\n') : '';
  for (const id of sound.passed) {
    const output = trial.failed.get(id) ?? (lastWords && known.isOnStack(id, lastWords) ? lastWords : undefined);
    if (output !== undefined) reactions.set(id, known.failingOf(id, output, wholeChecks.includes(id)));
    else if (trial.passed.has(id)) reactions.set(id, 'passes');
  }
  return reactions;
}

export const noticersIn = (reactions: Reactions) =>
  [...reactions].flatMap(([id, how]) => (how === 'notices' ? id : []));

/** Tests by their ids, each with what it printed when it failed. */
export type Outputs = [id: string, output: string][];

export const outputsOf = ({ trials }: Experiment, { failed }: Pick<Trial, 'failed'>, ids: string[]): Outputs =>
  ids.slice(0, MOST_OUTPUTS).map((id) => {
    const output = failed.get(id) ?? [...failed.values()].join('\n');
    return [id, output.replaceAll(`${trials.top}/`, '').trim().slice(0, LONGEST_OUTPUT)];
  });

/** A panic in Go ends its package's run, so the tests after it get another. */
async function runToTheEnd(experiment: Experiment, faults: PartFault[]) {
  const { trials, sound } = experiment;
  const version = versionWith(faults);
  const first = await trials.runForVerdict(version);
  const [reactions, failed] = [reactionsTo(experiment, first), new Map(first.failed)];
  for (let [round, reached] = [1, 0]; round < MOST_ROUNDS && reactions.size > reached; round += 1) {
    reached = reactions.size;
    const unseen = [...sound.passed].filter((id) => !reactions.has(id) && experiment.known.isOwn(id));
    const isOpen = (name: string) =>
      unseen.some((id) => hasName(id, name)) && ![...reactions.keys()].some((id) => hasName(id, name));
    const selection = (trials.selection ?? [])
      .filter(({ path }) => path.endsWith('.go'))
      .map(({ path, names }) => ({ path, names: names.filter(isOpen) }))
      .filter(({ names }) => names.length > 0);
    if (selection.length === 0) break;
    const further = await trials.runForVerdict(version, { selection });
    for (const [id, how] of reactionsTo(experiment, further)) reactions.set(id, how);
    for (const [id, output] of further.failed) failed.set(id, output);
  }
  return { reactions, failed, complaints: first.complaints, isCutOff: first.isCutOff };
}

/**
 * All of it at once, which gives the base's behaviour under the work's names. A part that does not compile so is left
 * in, and is tried emptied only if nothing else is noticed.
 */
export async function takeOut(
  experiment: Experiment,
): Promise<{ reactions: Reactions; outputs: Outputs; isCutOff: boolean }> {
  const { change, known, sound } = experiment;
  const all = faultsOf(change, 'undo');
  const [found, result]: [Reactions, { isCutOff: boolean }] = [new Map(), { isCutOff: false }];
  const outputs: Outputs = [];
  const isNoticed = () => noticersIn(found).length > 0;

  async function attempt(faults: PartFault[]) {
    const { reactions, failed, complaints, isCutOff } = await runToTheEnd(experiment, faults);
    const earlier = noticersIn(found);
    // An old test may fail only because an empty function now overrides a real one, or old and new code don't fit.
    const isExact = faults.length === all.length && faults.every(({ part }) => part.type !== 'new');
    for (const [id, how] of reactions) {
      const counts = known.isOwn(id) || isExact || change.changesSupport || experiment.wholeChecks.includes(id);
      if (found.get(id) !== 'notices' && (how !== 'only_names' || !found.has(id)))
        found.set(id, counts ? how : 'passes');
    }
    const noticers = noticersIn(found).filter((id) => !earlier.includes(id));
    outputs.push(...outputsOf(experiment, { failed }, noticers));
    result.isCutOff ||= isCutOff;
    const own = [...sound.passed].filter(known.isOwn);
    const hasRun = (id: string) => reactions.has(id) && reactions.get(id) !== 'only_names';
    const isWhole =
      own.length > 0
        ? own.every(hasRun) || own.some((id) => reactions.get(id) === 'notices')
        : [...sound.passed].some(hasRun);
    return { isWhole, complaints };
  }

  const isFunction = ({ part: { type } }: PartFault) => type === 'new' || type === 'changed';
  // A new constant is the behaviour only where no function is.
  const first = all.some(isFunction) ? all.filter(({ part }) => part.type !== 'value') : all;
  let [faults, isWhole] = [first, false];
  for (let round = 0; round < MOST_ROUNDS && faults.length > 0 && !isWhole; round += 1) {
    const outcome = await attempt(faults);
    isWhole = outcome.isWhole;
    if (isWhole) break;
    const blamed = faultsAt(faults, outcome.complaints);
    const rest = faults.filter((one) => (blamed.length > 0 ? !blamed.includes(one) : one.part.type !== 'other'));
    if (rest.length === faults.length) break;
    faults = rest;
  }

  const stuck = first.filter((one) => one.part.type === 'changed' && !faults.includes(one));
  if (!isNoticed() && stuck.length > 0)
    isWhole = (await attempt(stuck.map((one) => ({ ...one, how: 'spoil' })))).isWhole || isWhole;
  const alone =
    isWhole || first.length === 1 ? [] : first.filter((one) => one.part.type !== 'removed').slice(0, MOST_ALONE);
  for (const fault of alone) if (!isNoticed()) await attempt(withWhatWasRemoved(fault, all));
  return { reactions: found, outputs, ...result };
}

/** Code that is put back may call what the change has removed. */
export const withWhatWasRemoved = (fault: PartFault, all: PartFault[]) =>
  fault.part.type === 'changed'
    ? [fault, ...all.filter(({ part }) => part.type === 'removed' && /^[\w.$ ]*$/.test(part.name))]
    : [fault];
