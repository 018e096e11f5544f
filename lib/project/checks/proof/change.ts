// A change as the proof sees it: the parts of its code, and the tests that come with it.

import { basename, dirname } from 'node:path';
import { structuredPatch } from 'diff';
import { LRUCache } from 'lru-cache';
import { readFileAt, treeOfCommit } from '../../../system/git/git.ts';
import { membersOf } from '../../syntax/members.ts';
import type { ParsedFile } from '../../syntax/parse.ts';
import { grammarOf, parseSource } from '../../syntax/parse.ts';
import type { ChangedPart } from '../../syntax/parts.ts';
import { changedParts, wholeFile } from '../../syntax/parts.ts';
import type { WrittenTest } from '../../syntax/tests.ts';
import { hasAssertion, testsIn } from '../../syntax/tests.ts';
import { holdsSettings, isCode, isDocument, isManifest, isTest, SAYS_NOTHING } from '../file-kinds.ts';
import { statusesOf } from '../test-guard/changes.ts';
import { hasInlineTests } from '../test-guard/inline-tests.ts';

/** A larger file is generated, and is not parsed. */
const MAX_PARSED = 1_000_000;

export interface ChangedFile {
  /** From the top of the repository. */
  path: string;
  /** `A`, `D` or `M`. */
  status: string;
  /** Each is empty where the file is not there. */
  before: string;
  now: string;
  /** Absent for a language that Zeus does not parse. */
  sources?: { before: ParsedFile; now: ParsedFile };
}

export interface CodeFile extends ChangedFile {
  parts: ChangedPart[];
}

export interface TestFile {
  path: string;
  tests: (WrittenTest & { isChanged: boolean })[];
  hasAssertion: boolean;
}

export interface Change {
  files: ChangedFile[];
  /** The files in which something that runs has changed. */
  code: CodeFile[];
  /** The files whose tests have changed. */
  tests: TestFile[];
  /** Whether a fixture, a golden file or a helper of the tests has changed. */
  changesSupport: boolean;
}

const linesOf = ({ before, now }: ChangedFile) =>
  structuredPatch('', '', `${before}\n`, `${now}\n`, '', '', { context: 0 }).hunks.flatMap(({ newStart, lines }) => {
    let number = newStart;
    return lines.map((text) => ({ text, number: text.startsWith('+') ? number++ : number }));
  });

/** The lines that a change adds to a file, which count from 1. */
export const addedLines = (file: ChangedFile) =>
  linesOf(file).flatMap(({ text, number }) => (text.startsWith('+') ? { text: text.slice(1), number } : []));

/** Brackets, comments and empty lines do nothing that a test could notice. */
export const linesThatAct = (file: CodeFile) =>
  addedLines(file).filter(({ text }) => /[\p{L}\d]/u.test(text) && !SAYS_NOTHING.test(`+${text}`));

export function sourceOf(path: string, text: string): ParsedFile | undefined {
  const grammar = grammarOf(path);
  return grammar && text.length <= MAX_PARSED ? parseSource(grammar, text) : undefined;
}

function codeIn(file: ChangedFile): CodeFile[] {
  const { path, status, before, now, sources } = file;
  if (!isCode(path, now || before)) return [];
  const isReal = sources ? undefined : linesOf(file).some(({ text }) => !SAYS_NOTHING.test(text));
  const parts = sources ? changedParts(sources.before, sources.now) : isReal ? [wholeFile(before, now)] : null;
  const onlySets = holdsSettings(path) && parts?.every(({ type }) => type !== 'new' && type !== 'changed');
  if (!parts || onlySets) return [];
  return [{ ...file, parts: status === 'D' ? [{ ...wholeFile(before, ''), type: 'removed' }] : parts }];
}

/** The files of a package of Go share their names, so what has moved between two of them must not be declared twice. */
function followMoves(code: CodeFile[]): void {
  for (const file of code.filter(({ path }) => path.endsWith('.go'))) {
    const siblings = code.filter(
      (other) => other !== file && other.path.endsWith('.go') && dirname(other.path) === dirname(file.path),
    );
    const declared = siblings.flatMap(({ sources }) => (sources ? membersOf(sources.now, sources.now.root) : []));
    file.parts = file.parts.filter(({ type, name, undo: [old] }) => {
      const moved =
        type === 'removed' &&
        siblings.flatMap(({ parts }) => parts).find((part) => part.type === 'new' && part.name === name);
      if (moved && old)
        Object.assign(moved, { type: 'changed', undo: [{ start: moved.start, end: moved.end, text: old.text }] });
      return type !== 'removed' || !declared.some((member) => member.name === name);
    });
  }
}

export function testFileOf(path: string, now: ParsedFile | undefined, before?: ParsedFile): TestFile {
  const known = new Set(before && testsIn(before).map(({ tokens }) => tokens));
  const tests = now ? testsIn(now).map((test) => ({ ...test, isChanged: !known.has(test.tokens) })) : [];
  return { path, tests, hasAssertion: !now || hasAssertion(now) };
}

/** A task's checks, proof and landing all read its change, which takes seconds where a file has thousands of lines. */
const recent = new LRUCache<string, Change>({ max: 4, ttl: 600_000, ttlAutopurge: true });

/** `checkFiles` are the scripts that the checks run, which count as tests. */
export async function readChange(repo: string, base: string, work: string, checkFiles: string[] = []): Promise<Change> {
  const key = JSON.stringify([await treeOfCommit(repo, base), await treeOfCommit(repo, work), checkFiles]);
  const change = recent.get(key) ?? (await readAnew(repo, base, work, checkFiles));
  recent.set(key, change);
  return change;
}

async function readAnew(repo: string, base: string, work: string, checkFiles: string[]): Promise<Change> {
  const files: ChangedFile[] = [];
  for (const [path, status] of await statusesOf(repo, base, work)) {
    const at = async (commit: string, isThere: boolean) =>
      (isThere && isWorthReading(path) && (await readFileAt(repo, commit, path))) || '';
    const [before, now] = await Promise.all([at(base, status !== 'A'), at(work, status !== 'D')]);
    const [old, source] = before || now ? [sourceOf(path, before), sourceOf(path, now)] : [];
    files.push({ path, status, before, now, sources: old && source && { before: old, now: source } });
  }
  const isOfTests = ({ path }: ChangedFile) => isTest(path) || checkFiles.includes(path);
  const code = files.filter((file) => !isOfTests(file)).flatMap(codeIn);
  followMoves(code);
  const written = files
    .filter((file) => file.status !== 'D' && (isOfTests(file) || hasInlineTests(file.path)))
    .map((file) => ({ file, ...testFileOf(file.path, file.sources?.now, file.sources?.before) }))
    .filter(({ file, tests }) => isOfTests(file) || tests.some(({ isChanged }) => isChanged));
  // A program that only asserts is a test too, and so is a file of C.
  const holdsTests = ({ file, tests, hasAssertion }: (typeof written)[number]) =>
    tests.length > 0 ||
    (file.sources !== undefined && (file.status === 'A' || /\.c\w*$/.test(file.path)) && hasAssertion);
  return {
    ...{ files, code },
    tests: written.filter(holdsTests).map(({ file, ...test }) => test),
    changesSupport: written.some((one) => !holdsTests(one)),
  };
}

const isWorthReading = (path: string) =>
  isCode(path, '#!') || isManifest(path)
    ? !/lock|\.sum$/.test(basename(path)) || isCode(path, '')
    : grammarOf(path) !== undefined && !isDocument(path);
