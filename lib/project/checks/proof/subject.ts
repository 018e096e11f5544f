// What is known of a change before any trial, and which tests that points to.

import { MOST_ALONE } from '../blame.ts';
import { isManifest } from '../file-kinds.ts';
import type { Seen } from '../results/seen.ts';
import type { Command } from '../stacks/stack.ts';
import type { Change } from './change.ts';
import { recommented } from './comments.ts';
import { KnownTests } from './noticing.ts';
import type { Times } from './quickest.ts';
import { filesHolding, selectionOf, type TestSelection } from './selection.ts';

export interface Subject {
  change: Change;
  /** What the checks showed on the base and on the work, by their names. */
  before: Map<string, Seen>;
  now: Map<string, Seen>;
  /** How long they took on the work. */
  times: Times;
  /** The longest that the search for weak spots may take. */
  budgetMs: number;
  isRefactoring: boolean;
  /** The task names a command of its own that is to show it. */
  hasVerify: boolean;
  /** Tests that the reviewer names for a claim, and that earlier trials have left out. */
  named?: string[];
}

const mendedTests = ({ before, now }: Subject) =>
  [...now].flatMap(([name, seen]) => before.get(name)?.failed.filter((id) => seen.passed.includes(id)) ?? []);

const mendedIn = (subject: Subject) =>
  mendedTests(subject).length > 0 ||
  [...subject.now].some(([name, { ok }]) => ok && subject.before.get(name)?.ok === false);

/** The change's own files of tests, and those with a test that it mends or that is named. Null if one that is named is not found. */
export async function nearTests(subject: Subject, top: string): Promise<TestSelection> {
  const { change, named = [] } = subject;
  const [own, mended] = [selectionOf(change.tests) ?? [], mendedTests(subject)];
  const wanted = [...(mended.length <= MOST_ALONE ? mended : []), ...named];
  const holding = wanted.length > 0 ? await filesHolding(top, wanted) : [];
  if (!holding && named.length > 0) return null;
  const all = [...own, ...(holding ?? []).filter(({ path }) => !own.some((file) => file.path === path))];
  return all.length > 0 ? all : null;
}

/** The change does not tell which tests read a fixture, which it mends, or which a new version of a package breaks. */
export function mayBeAnywhere(subject: Subject): boolean {
  const { change, hasVerify } = subject;
  const changesPackages = change.files.some(({ path, status }) => status === 'M' && isManifest(path));
  return change.changesSupport || changesPackages || hasVerify || mendedIn(subject);
}

export const mayNeedProof = (change: Change) => change.code.length > 0 || recommented(change).length > 0;

/** Tests that passed on the base as they are can't notice that the change is taken out. */
export function needsTrials(subject: Subject): boolean {
  const { change, isRefactoring } = subject;
  return mayNeedProof(change) && (change.tests.length > 0 || isRefactoring || mayBeAnywhere(subject));
}

/** Whether its own files of tests are all that its trials run. */
export function isLocal(subject: Subject): boolean {
  const { change, isRefactoring } = subject;
  return change.code.length > 0 && change.tests.length > 0 && !isRefactoring && !mayBeAnywhere(subject);
}

export const knownTests = ({ change, before }: Subject, checks: Command[]) => {
  const passedBefore = checks.flatMap(({ name, command }) => {
    const seen = before.get(name);
    return seen?.ok && seen.listed === 0 ? command : (seen?.passed ?? []);
  });
  return new KnownTests(change.tests, new Set(passedBefore));
};

export const passedIn = ({ now }: Subject, checks: Command[]) =>
  checks.flatMap(({ name }) => now.get(name)?.passed ?? []);
