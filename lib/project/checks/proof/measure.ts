// Everything that running the tests can show about a change. It knows nothing of who wrote it, or of what was asked.

import { awakeNow } from '../../../system/machine/awake.ts';
import { testChecksOf } from '../order.ts';
import { type CheckContext, SLOW_MS } from '../run-check.ts';
import type { Change } from './change.ts';
import { testsOfComments } from './comments.ts';
import { coverageOf } from './coverage.ts';
import { type Daemon, withDaemon } from './daemon.ts';
import { focusOf } from './focus.ts';
import type { Guard } from './guard.ts';
import { guardOf } from './guard.ts';
import type { Failing } from './noticing.ts';
import { totalOf, withoutSlowerTwins } from './quickest.ts';
import type { TestSelection } from './selection.ts';
import { buildsAmong } from './selection.ts';
import { knownTests, mayBeAnywhere, nearTests, passedIn, type Subject } from './subject.ts';
import type { Outputs } from './take-out.ts';
import { noticersIn, takeOut } from './take-out.ts';
import type { Trial, Workbench } from './trials.ts';
import { Trials } from './trials.ts';
import { placeOf, unharmed } from './versions.ts';
import type { WeakSpots } from './weak-spots.ts';
import { noticing, weakSpotsOf } from './weak-spots.ts';

/** The search for weak spots gets this long, or a third of the suite's time if that is more. */
const QUICK_MS = 15_000;

export interface Measured {
  needsTest: boolean;
  /** The files in a language that Zeus does not parse. They are only put back whole. */
  coarse: string[];
  /** What each test that was tried has done without the change. */
  reactions: [id: string, how: Failing | 'passes'][];
  outputs?: Outputs;
  /** The tests that the change has added, changed or mended. */
  own: string[];
  /** The selected tests that have failed on the work as it is. */
  failing?: string[];
  /** Whether the change touches any test. */
  hasTests: boolean;
  isCutOff: boolean;
  spots: WeakSpots;
  guard?: Guard;
  /** The tests that only find the change's comments in the source. */
  readers?: string[];
}

/** For a change that needs no test, or has none: no test notices any of its parts. */
export function withoutTrials(change: Change): Measured {
  const parts = change.code.flatMap((file) =>
    file.parts.map((part) => ({ ...placeOf({ file, part }), noticedBy: [] })),
  );
  return {
    needsTest: change.code.length > 0,
    coarse: change.code.flatMap(({ path, sources }) => (sources ? [] : path)),
    ...{ reactions: [], own: [], hasTests: change.tests.length > 0 || change.changesSupport, isCutOff: false },
    spots: { parts, unrun: [], survivors: [], untried: 0 },
  };
}

async function measureIn(
  subject: Subject,
  bench: Workbench,
  context: CheckContext,
  daemon: Daemon | null,
): Promise<Measured> {
  const { change, isRefactoring } = subject;
  const [measured, startedAt] = [withoutTrials(change), awakeNow()];
  // One in which nothing passes on the work, as for want of a service, can show nothing.
  const checks = testChecksOf(bench.commands).filter(({ name }) => {
    const seen = subject.now.get(name);
    return !seen || seen.ok || seen.passed.length > 0;
  });
  const trials = new Trials({ ...bench, commands: checks }, context, daemon);
  if (change.code.length === 0) {
    const readers = await testsOfComments(change, trials);
    await trials.end();
    return { ...measured, readers, needsTest: readers.length > 0 };
  }

  const known = knownTests(subject, checks);
  const start = { change, trials, known, wholeChecks: checks.map(({ command }) => command) };
  const near = await nearTests(subject, trials.top);
  const selections = checks.length === 0 ? [] : [...(near ? [near] : []), ...(mayBeAnywhere(subject) ? [null] : [])];

  const builds = buildsAmong(bench.commands, checks);

  const suiteMs = totalOf(subject.times);
  const mayNarrow = suiteMs >= SLOW_MS && !mayBeAnywhere(subject);
  const quickest = mayNarrow ? withoutSlowerTwins(checks, change.tests, subject.now, subject.times) : checks;

  /** A test may need the others of its file, or its runner may know no way to skip them. */
  async function soundRunOf(selection: TestSelection): Promise<Trial> {
    const passing = passedIn(subject, trials.checks);
    const ownIds = passing.filter(known.isOwn);
    const focus = mayNarrow && focusOf(change, ownIds);
    const few = focus && (await trials.begin(focus, unharmed(change)));
    return few && ownIds.every((id) => few.passed.has(id)) && few.failed.size === 0 && few.passed.size > 0
      ? few
      : trials.begin(selection, unharmed(change), passing);
  }

  async function isNoticedBy(selection: TestSelection): Promise<boolean> {
    const experiment = { ...start, sound: await soundRunOf(selection) };
    const { reactions, outputs, isCutOff } =
      experiment.sound.passed.size > 0
        ? await takeOut(experiment)
        : { reactions: new Map(), outputs: [], isCutOff: experiment.sound.isCutOff };
    const own = [...experiment.sound.passed].filter((id) => known.isOwn(id) || start.wholeChecks.includes(id));
    const failing = [...experiment.sound.failed.keys()];
    Object.assign(measured, { reactions: [...reactions], outputs, own, failing, isCutOff });
    const noticers = noticersIn(reactions);
    const endsAt = isRefactoring ? 0 : startedAt + Math.min(subject.budgetMs, Math.max(QUICK_MS, suiteMs / 3));
    if (noticers.length > 0) measured.spots = await weakSpotsOf(experiment, noticing(outputs, noticers), endsAt);
    else if (selection && own.length > 0) measured.spots.coverage ??= await coverageOf(experiment, endsAt);
    return noticers.length > 0;
  }

  async function isNoticed(): Promise<boolean> {
    for (const selection of selections) {
      if (await isNoticedBy(selection)) return true;
      if (!trials.selection) break;
    }
    return false;
  }

  // Few tests need the build or a slower check. Those of a refactoring are meant to pass, so they can't show that they do.
  trials.use(quickest, []);
  const isSettled = (builds.length > 0 || quickest.length < checks.length) && !isRefactoring && (await isNoticed());
  trials.use(checks, builds);
  if (!isSettled) await isNoticed();

  if (isRefactoring && checks.length > 0) {
    const passes = new Set(measured.reactions.flatMap(([id, how]) => (how === 'passes' ? id : [])));
    measured.guard = await guardOf(
      start,
      (id) => known.passedBefore(id) || passes.has(id),
      awakeNow() + context.timeoutMs,
    );
  }
  await trials.end();
  return measured;
}

export async function measureChange(subject: Subject, bench: Workbench, context: CheckContext): Promise<Measured> {
  context.onDoing({ what: 'proof', command: testChecksOf(bench.commands)[0]?.command });
  const measured = await withDaemon(bench, context, (daemon) => measureIn(subject, bench, context, daemon));
  context.onDoing(null);
  return measured;
}
