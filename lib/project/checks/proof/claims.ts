// From the measurements, and from what the author and the reviewer have said, to the evidence for each claim.

import type {
  Claim,
  CodePlace,
  Declared,
  Proof,
  ProvedClaim,
  Review,
  WeakSpot,
} from '../../../core/rules/state/proof.ts';
import { isShown } from '../../../core/rules/state/proof.ts';
import { hasName, isNamed, isWithin } from '../../../core/rules/test-names.ts';
import { essenceOf } from '../../plans/loose.ts';
import { isTest } from '../file-kinds.ts';
import type { Change } from './change.ts';
import type { Guard } from './guard.ts';
import type { Measured } from './measure.ts';

const MOST_NAMED = 20;

export interface ProofInputs {
  measured: Measured;
  change: Change;
  /** Every test that passes on the work. It is empty where no runner names its tests. */
  passing: string[];
  flaky: string[];
  /** The author's scenarios. One `isProof` if it fails on the base and passes on the work. */
  played?: { title: string; isProof: boolean }[];
  declared: Declared;
  /** Undefined where nobody has reviewed the work. */
  review: Pick<Review, 'claims' | 'deniesRefactoring' | 'agreesUntestable'> | undefined;
}

type Standing = Omit<ProvedClaim, 'quote'>;

const weak = (doubt: Standing['doubt'], tests: string[] = []): Standing => ({ strength: 'weak', doubt, tests });
const missing = (doubt: Standing['doubt'], tests: string[] = []): Standing => ({ strength: 'missing', doubt, tests });

/** The runner's ids for a name that a reviewer has given, which may be that of a test, a suite or a file. */
function idsFor({ measured, change, passing }: ProofInputs, name: string): string[] {
  const ran = [...new Set([...measured.reactions.map(([id]) => id), ...measured.own, ...passing])];
  const file = change.tests.find(({ path }) => `/${path}`.endsWith(`/${name.replace(/^\.\//, '')}`));
  const found = ran.filter(
    (id) => isNamed(id, name) || isWithin(id, name) || file?.tests.some((test) => hasName(id, test.name)),
  );
  if (found.length > 0) return found;
  // Where the runner names no tests, or only programs, it is enough that the change's tests have that name in them.
  const isWritten = change.files.some(
    ({ path, now }) =>
      isTest(path) && (path.endsWith(name) || now.includes(name.replace(/.*(::|[.#>] ?)(?=\w{3})/, ''))),
  );
  const wholes = measured.own.filter(
    (id) => !change.tests.some(({ tests }) => tests.some((test) => hasName(id, test.name))),
  );
  return isWritten || file ? wholes : [];
}

/** `tests` are those that are to show it. Null stands for any. */
function byNoticing({ measured, flaky }: ProofInputs, tests: string[] | null): Standing {
  const wanted = tests ?? measured.own;
  const reacting = (how: string) =>
    measured.reactions.flatMap(([id, reaction]) =>
      reaction === how && (wanted.includes(id) || (!tests && how === 'notices')) ? id : [],
    );
  const noticers = reacting('notices');
  const steady = noticers.filter((id) => !flaky.includes(id));
  if (steady.length > 0) return { strength: 'proved', tests: steady };
  if (noticers.length > 0) return weak('flaky', noticers);
  if (reacting('no_assertion').length > 0) return weak('no_assertion', reacting('no_assertion'));
  if (reacting('passes').length > 0) return weak('passes_before', reacting('passes'));
  if (measured.isCutOff) return weak('out_of_time', wanted);
  if (wanted.some((id) => measured.own.includes(id))) return weak('only_names', wanted);
  // It passed on the base, and the change has not touched it.
  if (wanted.length > 0) return weak('passes_before', wanted);
  return missing(measured.hasTests ? 'not_run' : 'no_own_test');
}

function byGuard({ tests, unguarded, untried }: Guard): Standing {
  if (unguarded.length > 0) return weak('unguarded');
  if (untried > 0) return weak('out_of_time');
  // What has only been removed leaves nothing to put a fault in, so the reviewer's word is all there is.
  return { strength: 'proved', tests, isRefactoring: true, isJudgement: tests.length === 0 || undefined };
}

/** Only the reviewer can say which claim a scenario is about. Without claims, there is only one. */
const scenariosFor = ({ played = [] }: ProofInputs, claim: Claim | undefined) =>
  played.filter(({ title }) => !claim || claim.tests.some((name) => essenceOf(name) === essenceOf(title)));

function byTests(subject: ProofInputs, claim: Claim | undefined): Standing {
  if (!claim) return byNoticing(subject, null);
  const tests = [...new Set(claim.tests.flatMap((name) => idsFor(subject, name)))];
  if (tests.length > 0) return byNoticing(subject, tests);
  if (scenariosFor(subject, claim).length > 0) return weak('scenario_proves_nothing', claim.tests);
  return claim.tests.length > 0 ? missing('unknown_test', claim.tests) : missing('no_named_test');
}

/** The reviewer says which files meet a claim, and Zeus sees that they have changed and hold no code. */
const needsNoTest = ({ measured, change }: ProofInputs, claim: Claim | undefined) =>
  !measured.needsTest ||
  (claim?.tests.length === 0 &&
    claim.files.length > 0 &&
    claim.files.every(
      (path) =>
        [change.files, change.code].map((files) => files.some((one) => one.path.endsWith(path))).join() ===
        'true,false',
    ));

function verdictOn(subject: ProofInputs, claim: Claim | undefined): Standing {
  const { measured, declared, review } = subject;
  if (needsNoTest(subject, claim)) return { strength: 'needs_no_test', tests: [] };
  if (measured.readers) return weak('reads_source', measured.readers);
  const isRefactoring = declared.isRefactoring && measured.guard;
  const verdict =
    isRefactoring && review && !review.deniesRefactoring ? byGuard(isRefactoring) : byTests(subject, claim);
  if (verdict.strength === 'proved') return verdict;
  const scenarios = scenariosFor(subject, claim).flatMap(({ title, isProof }) => (isProof ? title : []));
  if (scenarios.length > 0) return { strength: 'proved', tests: scenarios, isPlayed: true };
  if (declared.untestable && (claim?.isUntestable ?? review?.agreesUntestable))
    return { strength: 'proved', tests: [], isJudgement: true };
  return (isRefactoring && (!review || review.deniesRefactoring)) || declared.untestable
    ? { ...verdict, doubt: 'unconfirmed' }
    : verdict;
}

/** The passing tests of unproved claims that no trial has run. */
export function untriedTests(subject: ProofInputs): string[] {
  const { measured, passing, review } = subject;
  const tried = new Set([...measured.reactions.map(([id]) => id), ...measured.own, ...(measured.failing ?? [])]);
  const named = (review?.claims ?? [])
    .filter((claim) => !isShown(verdictOn(subject, claim)))
    .flatMap(({ tests }) => tests.flatMap((name) => idsFor(subject, name)));
  return [...new Set(named)].filter((id) => passing.includes(id) && !tried.has(id));
}

export function proofOf(subject: ProofInputs): Proof {
  const { measured, review, declared } = subject;
  const listed = (review?.claims ?? []).map((claim) => ({ quote: claim.quote, ...verdictOn(subject, claim) }));
  // Code has changed, so claims that need no test can't be all there is to show.
  const isCovered = listed.some(({ strength }) => strength !== 'needs_no_test' || !measured.needsTest);
  const claims: ProvedClaim[] = isCovered ? listed : [...listed, { quote: null, ...verdictOn(subject, undefined) }];
  const { parts, unrun, survivors, untried } = measured.spots;
  const guard = claims.some(({ isRefactoring, doubt }) => isRefactoring || doubt === 'unguarded')
    ? measured.guard
    : undefined;
  const missed = guard?.unguarded ?? parts.filter(({ noticedBy }) => noticedBy.length === 0);
  const [tests, files] = [
    new Set(claims.flatMap((claim) => claim.tests)),
    review?.claims?.flatMap((claim) => claim.files) ?? [],
  ];
  const isUnclaimed = ({ file, noticedBy }: (typeof parts)[number]) =>
    !noticedBy.some((id) => tests.has(id)) && !files.some((path) => file.endsWith(path));
  const spotsOf = (type: WeakSpot['type'], places: CodePlace[]) =>
    places.slice(0, MOST_NAMED).map(({ file, line, text }) => ({ type, file, line, text }));
  return {
    claims: claims.map((claim) => ({ ...claim, tests: claim.tests.slice(0, MOST_NAMED) })),
    passedBefore: guard
      ? []
      : measured.reactions
          .flatMap(([id, how]) => (how === 'passes' && measured.own.includes(id) ? id : []))
          .slice(0, MOST_NAMED),
    unnoticed: [...spotsOf('part', missed), ...spotsOf('unrun', unrun), ...spotsOf('mutant', survivors)],
    untried: guard?.untried ?? untried,
    coarse: measured.coarse.slice(0, MOST_NAMED),
    unclaimed:
      !guard && claims.every((claim) => isShown(claim) && !claim.isJudgement && !claim.isPlayed)
        ? spotsOf('part', parts.filter(isUnclaimed))
        : [],
    untestable: claims.some(({ isJudgement }) => isJudgement) ? declared.untestable : undefined,
  };
}
