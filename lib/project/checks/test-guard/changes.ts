// Finds what a piece of work does to a project's checks, and to the tests that they run.

import { posix } from 'node:path';
import { formatPatch, parsePatch } from 'diff';
import { say } from '../../../core/messages/index.ts';
import type { Message } from '../../../core/messages/message.ts';
import { DOCS, isIn, SPECS } from '../../../core/rules/paths.ts';
import type { TestSnapshot } from '../../../core/rules/state/task.ts';
import { COMMIT_ID } from '../../../system/git/folders.ts';
import { git, gitAbout, LITERAL, readFileAt, tryGit } from '../../../system/git/git.ts';
import { fromProject, type Project } from '../../../system/git/project.ts';
import { grammarOf, parseSource } from '../../syntax/parse.ts';
import { addsOnlyTests } from '../../syntax/tests.ts';
import { isCode, isDocument, isManifest, isSetting, isTest } from '../file-kinds.ts';
import type { Command } from '../stacks/stack.ts';
import { hasInlineTests, splitTests } from './inline-tests.ts';
import { cannotFail, checkFilesOf, onlyAdds } from './scripts.ts';

export interface GuardedChange {
  /** The words that follow "The work". */
  what: Message;
  diff: string;
  /** From the top of the repository. */
  file?: string;
  /** A correction changes what a test demands. A removal takes one away, and a hollow check can't fail. */
  kind: 'correction' | 'removal' | 'hollow';
}

const DIFF_KEPT = 20_000;
const SWITCHES_OFF =
  /\b(?:it|test|describe|suite|t)\.(?:skip|only|todo|fixme|fails|failing)\b|\bx(?:it|test|describe)\(|\bskip: *true|@(?:Disabled|Ignore)\b|\bt\.Skip(?:Now|f)?\(|\b(?:pytest|unittest|mark)\.(?:skip|xfail|expectedFailure)|\/\/go:build ignore|#\[ignore\b|\bDISABLED_\w|\b(?:GTEST_SKIP|TEST_IGNORE)/;
const ENDS_EARLY = /(?:process\.exit|os\._exit|os\.Exit|System\.exit)\(0?\)/;
const DEMANDS_NOTHING = /^\s*(?:$|\/\/|#|\*|\/\*|import\b|use \S+|from \S+ import\b|[)\]};,\s]*$)/;

export const snapshotOf = (commit: string, checks: Command[]): TestSnapshot => ({
  commit,
  checks: checks.map(({ name, command, folder = '', definition = '', setup = [] }) => ({
    name,
    command,
    folder,
    definition,
    setup,
  })),
  coversTests: true,
});

/** The files that the checks run as themselves, from the folder above `subfolder`. */
export const filesOfChecks = (subfolder: string, checks: Pick<Command, 'folder' | 'definition'>[]) =>
  checks.flatMap(({ folder = '', definition = '' }) =>
    checkFilesOf(definition).map((file) => posix.join(subfolder, folder, file)),
  );

/** Each changed path with `A`, `D` or `M`. */
export async function statusesOf(repo: string, from: string, to: string): Promise<Map<string, string>> {
  const args = ['diff', '--name-status', '--no-renames', '-z', from, to];
  const fields = (await gitAbout(COMMIT_ID.test(from) ? to : '', repo, args)).split('\0').filter(Boolean);
  return new Map(fields.flatMap((status, index) => (index % 2 === 0 ? [[fields[index + 1] ?? '', status]] : [])));
}

export const diffIn = (repo: string, from: string, to: string, ...paths: string[]) =>
  git(repo, ['diff', '--no-ext-diff', '--no-color', '--no-renames', from, to, '--', ...paths], LITERAL);

export const cutDiff = (diff: string) =>
  diff.length > DIFF_KEPT ? `${diff.slice(0, DIFF_KEPT)}\n(cut here; the commit has the rest)` : diff;

/** The lines that one side of a diff has and the other lacks, whatever their spacing, wrapping and quotes. */
function onlyOn(side: '-' | '+', lines: string[]): string[] {
  const essence = (line: string) => line.slice(1).replace(/[\s;,'"`]/g, '');
  const others = lines.filter((line) => line.startsWith(side === '-' ? '+' : '-')).map(essence);
  // With the unchanged lines, since joining a line to a comment above it is no mere wrapping.
  const without = (sign: string) =>
    lines.flatMap((line) => (line.startsWith(sign) ? [] : essence(line) + (/\/\/|#/.test(line) ? '\n' : ''))).join('');
  if (without('-') === without('+')) return [];
  return lines.flatMap((line) => {
    if (!line.startsWith(side)) return [];
    const moved = others.indexOf(essence(line));
    if (moved < 0) return [line.slice(1)];
    others.splice(moved, 1);
    return [];
  });
}

export const isData = (path: string) =>
  !grammarOf(path) && !/\.(sh|bash|bats|rb|php|cs|swift|groovy|scala|exs?|pl|t|lua|dart|vue)$|^[^.]*$/.test(path);

/** Whether a test of that commit names the file or its folder, and so may read it. */
async function isReadByTests({ repo }: Project, commit: string, path: string): Promise<boolean> {
  const folder = posix.basename(posix.dirname(path));
  const isFixture = /fixture|expect|golden|snapshot|sample|case|output/i.test(folder);
  const patterns = [posix.basename(path), ...(isFixture ? [folder] : [])].flatMap((word) => ['-e', word]);
  const { stdout } = await tryGit(repo, ['grep', '-l', '-z', '-F', ...patterns, commit, '--']);
  return stdout.split('\0').some((found) => isTest(found.slice(commit.length + 1)));
}

function changeOfTest(path: string, status: string, diff: string): GuardedChange | null {
  if (status === 'D') return { what: say.check.workDeletes({ path }), diff, kind: 'removal' };
  const files = parsePatch(diff);
  const lines = files.flatMap(({ hunks }) => hunks.flatMap((hunk) => hunk.lines));
  if (onlyOn('+', lines).some((line) => SWITCHES_OFF.test(line) || ENDS_EARLY.test(line)))
    return { what: say.check.workSwitchesOffTests({ path }), diff, kind: 'removal' };
  // In data every line counts, and so do its spaces and its order.
  const isChanged =
    files.some(({ isBinary }) => isBinary) ||
    (isData(path) && lines.some((line) => line.startsWith('-'))) ||
    onlyOn('-', lines).some((line) => !DEMANDS_NOTHING.test(line) && !SWITCHES_OFF.test(line));
  return isChanged ? { what: say.check.workChanges({ path }), diff, kind: 'correction' } : null;
}

/** As git would show it, if a check were a file. */
function definitionDiff(name: string, before: string, after: string): string {
  const [old = [], now = []] = [before, after].map((text) => (text ? text.split('\n') : []));
  const path = name.replaceAll(' ', '-');
  const lines = [...old.map((line) => `-${line}`), ...now.map((line) => `+${line}`)];
  return formatPatch({
    ...{ isGit: true, oldFileName: `a/${path}`, newFileName: `b/${path}`, oldHeader: undefined, newHeader: undefined },
    hunks: [{ oldStart: 1, oldLines: old.length, newStart: 1, newLines: now.length, lines }],
  }).replace(/\n$/, '');
}

/** Tests that the runner no longer runs, whatever has brought that about. */
export const changeOfLost = (command: string, lost: string[]): GuardedChange => ({
  what: say.check.workLosesTests({ command, count: lost.length, first: lost[0] ?? '' }),
  diff: definitionDiff(`tests:${command}`, lost.join('\n'), ''),
  kind: 'removal',
});

/** A new step of the set-up could rewrite the tests just before they run. */
function changesOfSetup(
  { name, command, setup: before }: TestSnapshot['checks'][number],
  after: string[] = [],
): GuardedChange[] {
  if (!before || after.every((step) => before.includes(step))) return [];
  const diff = definitionDiff(`setup:${name}`, before.join('\n'), after.join('\n'));
  return [{ what: say.check.workChangesSetup({ command }), diff, kind: 'correction' }];
}

export function changesOfChecks(snapshot: TestSnapshot, now: Command[]): GuardedChange[] {
  return snapshot.checks.flatMap((known): GuardedChange[] => {
    const { name, command, definition: before } = known;
    const check = now.find((candidate) => candidate.name === name);
    const after = check?.definition ?? '';
    if (cannotFail(before)) return [];
    if (check && onlyAdds(before, after)) return changesOfSetup(known, check.setup);
    const diff = definitionDiff(`check:${name}`, before || command, after);
    if (!check) return [{ what: say.check.workRemovesCheck({ command }), diff, kind: 'removal' }];
    return cannotFail(after)
      ? [{ what: say.check.workHollowsCheck({ command }), diff, kind: 'hollow' }]
      : [{ what: say.check.workRewritesCheck({ command }), diff, kind: 'correction' }];
  });
}

/**
 * Of the changed paths, those that alter the snapshot's tests, and those that may. An addition to a test or a new
 * setting does no harm unless the checks pass only with it. Each list in `doubtful` is to be undone by itself.
 */
export async function changesOfFiles(
  project: Project,
  snapshot: TestSnapshot,
  commit: string,
  paths: Map<string, string>,
) {
  const scripts = filesOfChecks('', snapshot.checks);
  const changes: GuardedChange[] = [];
  const doubtful: string[] = [];
  // A file that a test reads may be what it expects, or else what it is about.
  const data: string[] = [];
  for (const [fromTop, status] of paths) {
    const path = fromProject(project, fromTop);
    if (isIn(DOCS, path) || isIn(SPECS, path)) continue;
    const diff = () => diffIn(project.repo, snapshot.commit, commit, fromTop);
    if (isSetting(path)) doubtful.push(fromTop);
    else if (status === 'A') {
      if (isTest(path) && ENDS_EARLY.test(await diff())) doubtful.push(fromTop);
    } else if (isTest(path) || scripts.includes(path)) {
      const change = changeOfTest(path, status, await diff());
      // A test that did not compile has to be edited before it can demand anything.
      if (!snapshot.coversTests && isTest(path) && change?.kind !== 'removal') continue;
      if (change) changes.push({ ...change, file: fromTop });
      else doubtful.push(fromTop);
    } else if (snapshot.coversTests && hasInlineTests(path)) {
      const testsAt = async (at: string) => splitTests(path, (await readFileAt(project.repo, at, fromTop)) ?? '').tests;
      const [before, after] = [await testsAt(snapshot.commit), await testsAt(commit)];
      const change = before && changeOfTest(path, 'M', definitionDiff(path, before, after));
      if (change) changes.push({ ...change, file: fromTop, diff: await diff() });
    } else if (!isCode(path, '') && !isManifest(path) && (await isReadByTests(project, snapshot.commit, fromTop)))
      data.push(fromTop);
  }
  const newTests = [...paths].flatMap(([path, status]) => (status === 'A' && isTest(path) ? path : []));
  const withData = data.length > 0 ? [...new Set([...data, ...doubtful, ...newTests])] : [];
  return { changes, doubtful: [doubtful, withData].filter((list) => list.length > 0) };
}

export async function gainOnlyTests(repo: string, from: string, to: string, paths: string[]): Promise<boolean> {
  for (const path of paths) {
    const grammar = grammarOf(path);
    if (!grammar) return false;
    const at = async (commit: string) => parseSource(grammar, (await readFileAt(repo, commit, path)) ?? '');
    if (!addsOnlyTests(await at(from), await at(to))) return false;
  }
  return true;
}

/** The changed paths, without documents and what the tests need in order to run at all. */
export async function sourceAndTests(repo: string, base: string, work: string) {
  const changed = [...(await statusesOf(repo, base, work))];
  return {
    source: changed.flatMap(([path]) =>
      [isTest, isSetting, isManifest, isDocument].some((is) => is(path)) ? [] : path,
    ),
    tests: changed.flatMap(([path, status]) => (status !== 'D' && isTest(path) ? path : [])),
  };
}
