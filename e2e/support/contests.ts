// Rival solutions to "Add half, which rounds down", for a calculator.
import { ADD, testsOf } from './calculator.ts';

export const ASKED = 'Add half, which rounds down';
export const EVEN = { 'halves four': 'c.half(4) === 2' };
export const ODD = { 'rounds three down': 'c.half(3) === 1' };

export const entry = (code, tests) => ({ 'calc.js': `${ADD}${code}\n`, 'test/half.test.js': testsOf(tests) });

export const RIGHT = entry('exports.half = (a) => {\n  const exact = a / 2;\n  return Math.floor(exact);\n};', {
  ...EVEN,
  ...ODD,
});
export const WEAK = entry('exports.half = (a) => a / 2;', EVEN);
export const MISTAKEN = entry('exports.half = (a) => Math.ceil(a / 2);', { 'rounds three up': 'c.half(3) === 2' });

/** Each entry writes the files of its number. The architect knows that rounding up is wrong. */
export const rivals = (...entries) => ({
  implementer: ({ env, write }) => write(entries[env.ZEUS_ENTRY - 1]),
  architect: ({ prompt, verdict }) =>
    verdict({ fault: /^- .*three up/m.test(prompt) ? 'test' : 'code', notes: 'The request says "rounds down".' }),
});
