// What a check prints, taken line by line. Of a flood, only what the readers of results need is kept.

import { stripVTControlCharacters } from 'node:util';
import { masked } from '../../../system/machine/secrets.ts';
import { LOOKS_BAD } from './seen.ts';

/** In characters. */
const [HEAD, TAIL, FOR_FAILURES, FOR_RESULTS, MAX_LINE] = [3_000_000, 500_000, 3_000_000, 30_000_000, 10_000];
const [LINES_BEFORE, LINES_AFTER] = [3, 40];

/** The lines by which runners list their tests. A workspace's tool may put a package's name in front. */
const LISTS_TESTS = new RegExp(
  `^(?:\\S+[: ][\\w:-]+: )?(?:${[
    / *(?:(?:not )?ok\b|# Subtest: |TAP version |1\.\.\d|---$|\.\.\.$|[▶✔✖﹣⚠ℹ] )/,
    / *--- [A-Z]+: |FAIL\b|\{"(?:Time|ImportPath)":"[^"]*","Action":"(?:pass|fail|skip)"/,
    /\w+ \([\w.]+\)|ERROR$|skipped |expected failure$/,
    /ruby-test |zeus: step failed/,
  ]
    .map(({ source }) => source)
    .join('|')})`,
);

const listsTests = (line: string) => LISTS_TESTS.test(line) || line.slice(0, 500).includes(' ... ');

export class Printed {
  readonly #kept: string[] = [];
  /** The latest lines, from `#oldest` on. They are all kept if the output ends here. */
  #tail: string[] = [];
  #oldest = 0;
  #passedOver: string[] = [];
  #linesAfterFailure = 0;
  readonly #room = { head: HEAD, tail: TAIL, failures: FOR_FAILURES, results: FOR_RESULTS };

  add(whole: string): void {
    const line = whole.length > MAX_LINE ? masked(whole).slice(0, MAX_LINE) : whole;
    if (this.#room.head > 0) return this.#keep('head', line);
    this.#tail.push(line);
    this.#room.tail -= line.length + 1;
    while (this.#room.tail < 0) {
      const leaving = this.#tail[this.#oldest++] ?? '';
      this.#room.tail += leaving.length + 1;
      this.#sift(stripVTControlCharacters(leaving).replaceAll('\r', ''));
    }
    if (2 * this.#oldest > this.#tail.length) [this.#tail, this.#oldest] = [this.#tail.slice(this.#oldest), 0];
  }

  #keep(share: 'head' | 'failures' | 'results', line: string): void {
    this.#room[share] -= line.length + 1;
    // A copy, since a piece of a string holds on to all of it.
    this.#kept.push(share === 'head' ? line : structuredClone(line));
  }

  #sift(line: string): void {
    const isFailure = this.#room.failures > 0 && LOOKS_BAD.test(line);
    if (isFailure) {
      for (const earlier of this.#passedOver) this.#keep('failures', earlier);
      this.#linesAfterFailure = LINES_AFTER;
    }
    if (this.#room.results > 0 && listsTests(line)) this.#keep('results', line);
    else if (this.#linesAfterFailure-- > 0) this.#keep('failures', line);
    else {
      if (this.#passedOver.push(line) > LINES_BEFORE) this.#passedOver.shift();
      return;
    }
    this.#passedOver = [];
  }

  text(): string {
    const lines = [...this.#kept, ...this.#tail.slice(this.#oldest), ''];
    return masked(stripVTControlCharacters(lines.join('\n')).replaceAll('\r', ''));
  }
}
