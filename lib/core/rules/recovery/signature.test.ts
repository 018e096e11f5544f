import { expect, test } from 'vitest';
import { signatureOf } from './signature.ts';

const of = (detail) => signatureOf({ kind: 'build', summary: 'failed', detail });

test.for([
  ['/tmp/agent-1/src/a.ts:12:3 x is undefined', 'C/agent-2/lib/b.ts:99:1 x is undefined'],
  ['cart.ts(2,9): error TS2322', 'order.tsx(31,1): error TS2322'],
  ['2026-01-02T03:04:05.678Z failed after 12.5 ms', '2026-03-04T05:06:07.000Z failed after 900ms'],
  ['[12:00:01] at line 4\n> 4 | bad()', '[13:10:11] at line 70\n> 70 | bad()'],
])('%j and %j are the same failure', ([one, other]) => {
  expect(of(one)).toBe(of(other));
});

test.for([
  ['error TS2322', 'error TS2345'],
  ['expected: 3\nactual: 2', 'expected: 3\nactual: 4'],
  ['a.ts:1 x is undefined', 'a.ts:1 y is undefined'],
])('%j and %j are not', ([one, other]) => {
  expect(of(one)).not.toBe(of(other));
});
