// Whether a test that fails in a trial has failed on what the code does.

import { basename } from 'node:path';
import { hasName } from '../../../core/rules/test-names.ts';
import type { TestFile } from './change.ts';

/** The code did not load, or a name was not there. */
const ABOUT_NAMES =
  /\b(ReferenceError|NameError|ImportError|ModuleNotFoundError|SyntaxError|IndentationError|NoClassDefFoundError|NoSuchMethodError)\b|\bis not defined\b|Cannot find (module|package)|does not provide an export|unexpected keyword argument|module .* has no attribute|does not have the attribute|undefined (reference|method|local)|uninitialized constant|command not found/;
const IS_ASSERTION = /Assertion(Failed)?Error|^expected: |DID NOT RAISE|did not panic/m;
const IS_CRASH = /\b\w*(Error|Exception)\b|panic|Segmentation fault|killed by/;

/** `no_assertion`: the test has only crashed, and would pass whatever the code returned. */
export type Failing = 'notices' | 'only_names' | 'no_assertion';

/** An assertion's message may quote such an error, which is then what the code does. */
export const failsOnNames = (output: string) =>
  ABOUT_NAMES.test(output.replace(/(Assertion(Failed)?Error|^expected: )[\s\S]*/m, ''));

export class KnownTests {
  readonly #files: TestFile[];
  readonly #passedBefore: Set<string>;

  /** `files` have the tests that the change touches, and `passedBefore` those that passed on the base. */
  constructor(files: TestFile[], passedBefore: Set<string>) {
    this.#files = files;
    this.#passedBefore = passedBefore;
  }

  #writtenAs(id: string) {
    const all = this.#files.flatMap(({ tests }) => tests).filter(({ name }) => hasName(id, name));
    // "adds" is the end of "never adds" too.
    const longest = Math.max(...all.map(({ name }) => name.length));
    const same = all.filter(({ name }) => name.length === longest);
    return same.some(({ isChanged }) => isChanged) ? same.filter(({ isChanged }) => isChanged) : same;
  }

  /** Where it is written, if the change touches its file. */
  placeOf(id: string) {
    const [test] = this.#writtenAs(id);
    const file = test && this.#files.find(({ tests }) => tests.includes(test));
    return file && { path: file.path, lines: test.lines };
  }

  passedBefore = (id: string) => this.#passedBefore.has(id);

  /** Whether the change has added it, changed it, or made it pass. */
  isOwn = (id: string) => !this.passedBefore(id) || this.#writtenAs(id).some(({ isChanged }) => isChanged);

  #candidatesFor(id: string) {
    const named = this.#writtenAs(id);
    return named.length > 0 ? named : this.#files.flatMap(({ tests }) => tests).filter(({ name }) => !name);
  }

  /** Whether a stack in the output leads into this test. */
  isOnStack(id: string, output: string): boolean {
    const candidates = this.#candidatesFor(id);
    return this.#files.some(({ path, tests }) => {
      const lines = (output.match(/^\s+at .*/gm) ?? [])
        .join('\n')
        .split(`${basename(path)}:`)
        .slice(1)
        .map((rest) => Number.parseInt(rest, 10));
      return tests.some(
        (test) => candidates.includes(test) && lines.some((line) => line >= test.lines[0] && line <= test.lines[1]),
      );
    });
  }

  #asserts(id: string): boolean {
    const candidates = this.#candidatesFor(id);
    if (candidates.length > 0) return candidates.some(({ hasAssertion }) => hasAssertion);
    return this.passedBefore(id) || this.#files.length === 0 || this.#files.some(({ hasAssertion }) => hasAssertion);
  }

  /** `isWholeCheck`: its runner names no tests, so it may well fail by its exit code alone. */
  failingOf(id: string, output: string, isWholeCheck: boolean): Failing {
    if (failsOnNames(output)) return 'only_names';
    return IS_ASSERTION.test(output) || (isWholeCheck && !IS_CRASH.test(output)) || this.#asserts(id)
      ? 'notices'
      : 'no_assertion';
  }
}
