import { expect, test } from 'vitest';
import { lostTests, newFailures, seenIn, UNNAMED } from './seen.ts';

const STATUSES = { '+': 'passed', '-': 'failed', '~': 'skipped' };
const ran = (tests) =>
  seenIn(
    !tests.includes('-'),
    tests.split(' ').map((one) => ({ id: one.slice(1), status: STATUSES[one[0]] })),
    [],
    '',
  );
const linted = (...places) =>
  seenIn(
    false,
    [],
    places.map(([file, line, message]) => ({ test: null, file, line, message })),
    '',
  );
const crashed = (output) => seenIn(false, [], [], output);

test.each([
  ['an old failure', ran('-a +b'), ran('-a +b +c'), []],
  ['a regression beside it', ran('-a +b'), ran('-a -b'), ['b']],
  ['one mended and one broken', ran('-a +b'), ran('+a -b'), ['b']],
  ['a second test of the same name', ran('-a +a'), ran('-a -a'), ['a']],
  ['a crash before the old failure', ran('-a +b'), crashed('Segmentation fault'), [UNNAMED]],
  ['a diagnostic that has moved', linted(['a.ts', 1, 'x']), linted(['a.ts', 9, 'x']), []],
  ['the same diagnostic once more', linted(['a.ts', 1, 'x']), linted(['a.ts', 1, 'x'], ['a.ts', 2, 'x']), ['a.ts: x']],
  ['an unknown runner at another time', crashed('FAIL a in 3 ms'), crashed('FAIL a in 12 ms'), []],
  ['an unknown runner with a further pass', crashed('FAIL one'), crashed('FAIL one\n✓ throws an error'), []],
  ['an unknown runner with a further failure', crashed('FAIL one'), crashed('FAIL one\nFAIL two'), ['FAIL two']],
])('what is new after %s', (_name, before, now, fresh) => expect(newFailures(before, now)).toEqual(fresh));

test.each([
  ['gone', '+a +b', '+a', ['b']],
  ['skipped', '+a +b', '+a ~b', ['b']],
  ['skipped after it failed', '+a -b', '+a ~b', ['b']],
  ['gone while another has come', '+a +b', '+a +c', ['b']],
  ['skipped all along', '+a ~b', '+a ~b', []],
  ['named after the time', '+at_1700', '+at_1701', []],
])('a test that is %s', (_name, before, now, lost) => expect(lostTests(ran(before), ran(now))).toEqual(lost));
