// From the files with the tests that matter to the commands that run only those.

import { lstatSync } from 'node:fs';
import { basename, dirname, extname, join, posix } from 'node:path';
import { hasName } from '../../../core/rules/test-names.ts';
import { filesOnDisk } from '../../../system/git/checkout.ts';
import { plainFile } from '../../../system/machine/plain-file.ts';
import { isTest } from '../file-kinds.ts';
import { STOPS_EARLY } from '../scripts/past-failures.ts';
import { stepsOf } from '../scripts/shell.ts';
import { isStatic, onlyLints } from '../sources/recognise.ts';
import { MODULES } from '../stacks/index.ts';
import type { Command, SelectedFile } from '../stacks/stack.ts';
import { textIn, within } from '../stacks/stack.ts';
import { hasInlineTests } from '../test-guard/inline-tests.ts';
import type { Change, TestFile } from './change.ts';
import { sourceOf, testFileOf } from './change.ts';

/** Paths are from the top of the repository. Null stands for all tests. */
export type TestSelection = SelectedFile[] | null;

export const selectionOf = (files: TestFile[]): TestSelection =>
  files.length > 0
    ? files.map(({ path, tests }) => ({ path, names: [...new Set(tests.map(({ name }) => name))] }))
    : null;

const DECLARES_TESTS =
  /^[ \t]*((await )?(describe|it|test|suite)(\.\w+)*\(|(async )?def test|(it|test) ["'])|TestCase/m;

/** A linter would refuse the code of a trial before any test had run. A compiler after the tests makes nothing for them. */
function testsAlone({ command, script, folder = '' }: Command): string {
  const steps = (script && stepsOf(script)) || [];
  const others = steps.filter((step) => !onlyLints(step));
  const lastTest = others.findLastIndex((step) => !isStatic(step));
  const kept = (lastTest < 0 ? others : others.slice(0, lastTest + 1)).join(' && ').replace(STOPS_EARLY, '');
  return !kept || kept === steps.join(' && ') ? command.replace(STOPS_EARLY, '') : within(folder, kept);
}

/** The checks before the tests that may make what those need, as a build or a generator does. */
export function buildsAmong(commands: Command[], tests: Command[]): Command[] {
  const earlier = commands.slice(0, Math.max(0, ...tests.map((test) => commands.indexOf(test))));
  return earlier.filter((check) => {
    const { command, script = check.definition ?? command, source, runsTests } = check;
    return (
      !tests.includes(check) && !runsTests && source !== 'stack' && !(stepsOf(script) ?? [script]).every(onlyLints)
    );
  });
}

const modulesFor = (path: string) => MODULES.filter(({ holdsTests }) => holdsTests?.test(path));

/** A check that names another language's runner has nothing to do with a file. */
function mayRun(check: Command, path: string): boolean {
  const named = MODULES.filter(({ runner }) => runner?.test(`${check.command} ${check.definition}`));
  const own = modulesFor(path);
  return !path.startsWith('../') && (named.length === 0 || own.length === 0 || named.some((one) => own.includes(one)));
}

export function narrowed(checks: Command[], subfolder: string, selection: TestSelection): Command[] {
  return checks.flatMap((check) => {
    const folder = posix.join(subfolder, check.folder ?? '');
    const files = (selection ?? [])
      .map((file) => ({ ...file, path: posix.relative(folder, file.path) }))
      .filter(({ path }) => mayRun(check, path));
    if (selection && files.length === 0 && check.name !== 'verify') return [];
    const command = MODULES.reduce((line, { holdsTests, only }) => {
      const own = files.filter(({ path }) => holdsTests?.test(path));
      return only && own.length > 0 ? only(line, own) : line;
    }, testsAlone(check));
    return { ...check, command, script: command === check.command ? check.script : undefined };
  });
}

/** Only the files that may hold tests are read, and no link is followed. */
async function testFilesWith(top: string, pattern: RegExp): Promise<string[]> {
  const paths = (await filesOnDisk({ repo: top, subfolder: '' })).filter(
    (path) =>
      modulesFor(path).length > 0 &&
      (isTest(path) || hasInlineTests(path)) &&
      lstatSync(join(top, path), { throwIfNoEntry: false })?.isFile(),
  );
  return [...new Set(paths)].sort().filter((path) => pattern.test(String(plainFile(join(top, path)))));
}

const MATCHES_NOTHING = '(?!)';

const anyOf = (words: string[]) =>
  [...new Set(words)].map((word) => word.replace(/\W/g, '\\$&')).join('|') || MATCHES_NOTHING;

const anyWordOf = (words: string[]) => new RegExp(`(?<!\\w)(${anyOf(words)})(?!\\w)`);

/**
 * The files with tests that are not selected, for the runners that find their tests by looking. Taking those away
 * works however deep in a script the runner is called. One that a selected file mentions stays, as it may be imported.
 */
export async function unselectedFiles(top: string, selection: SelectedFile[]): Promise<string[]> {
  const areFound = (path: string) => modulesFor(path).some(({ only }) => !only);
  if (!selection.some(({ path }) => areFound(path))) return [];
  const texts = await Promise.all(selection.map(({ path }) => textIn(top, path)));
  const imports = texts.join('\n').match(/^\s*(from|import) .*|.*\b(require|import)\(.*|\} from .*/gm) ?? [];
  const mentioned = new Set(imports.join(' ').split(/[\s/'"(),]|\.(?![\w-]+\.\w+['"])/));
  const isMentioned = (path: string) =>
    mentioned.has(basename(path, extname(path))) ||
    imports.some((line) => line.includes(`/${basename(path, extname(path))}`) && /test|spec/.test(line));
  return (await testFilesWith(top, DECLARES_TESTS)).filter(
    (path) => areFound(path) && !selection.some((one) => one.path === path) && !isMentioned(path),
  );
}

/** The files with tests that name a changed file or a changed function. */
export async function relatedTests(top: string, { code }: Change): Promise<TestFile[]> {
  const words = code.flatMap(({ path, parts }) => [
    basename(path, extname(path)).replace(/^(index|mod|lib|main|__init__)$/, basename(dirname(path))),
    ...parts.map(({ name }) => /\w+$/.exec(name)?.[0] ?? ''),
  ]);
  return readTestFiles(top, await testFilesWith(top, anyWordOf(words.filter((word) => word.length > 2))));
}

async function readTestFiles(top: string, paths: string[]): Promise<TestFile[]> {
  const files = await Promise.all(
    paths.map(async (path) => ({ path, source: sourceOf(path, await textIn(top, path)) })),
  );
  return files.map(({ path, source }) => testFileOf(path, source, source)).filter(({ tests }) => tests.length > 0);
}

/** These files, and the files with tests that name them. Null unless each of them has tests of its own. */
export async function withTheirUsers(top: string, paths: string[]): Promise<TestSelection> {
  const own = await readTestFiles(top, paths.filter(isTest));
  if (own.length < paths.length) return null;
  const stems = paths.map((path) => basename(path, extname(path)));
  const users = (await testFilesWith(top, anyWordOf(stems))).filter((path) => !paths.includes(path));
  return selectionOf([...own, ...(await readTestFiles(top, users))]);
}

/** A word that the source of a test must hold. A runner adds its suites in front of the name, and its case behind it. */
const wordOf = (id: string) =>
  (id.split(' > ').at(-1) ?? '')
    .split(/[[(/]/)[0]
    ?.match(/[\p{L}\p{N}_]+/gu)
    ?.at(-1);

/** The files that hold these tests, as a runner names them. Null unless all are found. */
export async function filesHolding(top: string, ids: string[]): Promise<TestSelection> {
  const words = ids.flatMap((id) => wordOf(id) ?? []);
  const files = await readTestFiles(top, await testFilesWith(top, new RegExp(anyOf(words))));
  const holding = files
    .map((file) => ({ ...file, tests: file.tests.filter(({ name }) => ids.some((id) => hasName(id, name))) }))
    .filter(({ tests }) => tests.length > 0);
  const isFound = (id: string) => holding.some(({ tests }) => tests.some(({ name }) => hasName(id, name)));
  return ids.every(isFound) ? selectionOf(holding) : null;
}
