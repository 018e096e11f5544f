// Scripted entries: right half of the time, with tests that may be weak, wrong, or tied to a helper of their own.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { PACKAGE_ROOT } from '../../lib/system/machine/installation.ts';

export interface Exercise {
  name: string;
  does: string;
  right: string;
  faults: string[];
  /** The hidden tests. Every solution gets the first right. */
  inputs: unknown[][];
}

export const EXERCISES: Exercise[] = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'bench/contests/tasks.json'), 'utf8'));

const CHANCES = { right: 0.5, weak: 0.25, triesCase: 0.9, assertsItsFault: 0.3, helper: 0.2, wordy: 0.5 };

const resultOf = (code: string, input: unknown[]): string =>
  runInNewContext(`JSON.stringify((${code})(...${JSON.stringify(input)}))`);

export const passesHidden = ({ right, inputs }: Exercise, code: string) =>
  inputs.every((input) => resultOf(code, input) === resultOf(right, input));

export function entryFor({ name, right, faults, inputs }: Exercise, random: () => number) {
  const happens = (what: keyof typeof CHANCES) => random() < CHANCES[what];
  const code = happens('right') ? right : (faults[Math.floor(random() * faults.length)] ?? right);
  const [isWeak, helper] = [happens('weak'), happens('helper') && `helper${Math.floor(random() * 1e6)}`];
  const tests = inputs.flatMap((input, index) => {
    const [own, expected] = [resultOf(code, input), resultOf(right, input)];
    const isTried = index === 0 || (!isWeak && happens('triesCase'));
    // An author whose test shows its fault either believes its code, or never wrote that test.
    if (!isTried || (own !== expected && !happens('assertsItsFault'))) return [];
    const holds = `assert.equal(JSON.stringify(lib.${name}(...${JSON.stringify(input)})), ${JSON.stringify(own)})`;
    return `test('${own === expected ? 'case' : 'instance'} ${index}', () => ${holds});`;
  });
  const notes = happens('wordy') ? '// A note.\n'.repeat(1 + Math.floor(random() * 5)) : '';
  const files = {
    'lib.js': `${notes}exports.${name} = ${code};\n${helper ? `exports.${helper} = () => 1;\n` : ''}`,
    'lib.test.js': [
      "const [test, assert, lib] = [require('node:test'), require('node:assert'), require('./lib.js')];",
      ...tests,
      helper ? `test('its helper', () => assert.equal(lib.${helper}(), 1));\n` : '',
    ].join('\n'),
  };
  return { code, files };
}

/**
 * What the tester of a tie will do. It is as fallible as an entry's author: as often
 * weak, as likely to overlook a case, and as ready to believe a faulty solution.
 */
export function tieBreakFor({ name, right, inputs }: Exercise, codes: string[], random: () => number) {
  const happens = (what: keyof typeof CHANCES) => random() < CHANCES[what];
  const isWeak = happens('weak');
  const cases = inputs.flatMap((input, index) => {
    const [isTried, isMisled] = [happens('triesCase'), happens('assertsItsFault')];
    return isWeak || !isTried ? [] : { index, input, isMisled, expected: resultOf(right, input) };
  });
  const solutions = codes.map((code) => ({ code, results: inputs.map((input) => resultOf(code, input)) }));
  return { name, cases, solutions };
}

/** It always rules rightly, since only a sound test is called a case. */
export const ARCHITECT = `if grep -q '^- case'; then fault=code; else fault=test; fi; echo "{\\"fault\\": \\"$fault\\"}" >$ZEUS_VERDICT_FILE`;
