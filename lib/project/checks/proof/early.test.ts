import { expect, test } from 'vitest';
import { canStand } from './early.ts';

const seen = (passed, failed = []) => new Map([['test', { ok: failed.length === 0, listed: 2, passed, failed }]]);
const tests = [{ path: 'a.test.js', tests: [{ name: 'new', isChanged: true }, { name: 'old' }] }];
const SUBJECT = { change: { files: [], code: [{}], tests }, before: seen(['old']), now: seen(['old', 'new']) };
const MEASURED = { reactions: [['new', 'notices']], own: ['new'], failing: [] };

test.each([
  ['prove the change', {}, {}, true],
  ['had a test fail that fails in the checks too', { failing: ['broken'] }, {}, true],
  ['prove nothing', { reactions: [['new', 'passes']] }, {}, false],
  ['were cut off', { isCutOff: true }, {}, false],
  ['had a test fail that passes in the checks', { failing: ['old'] }, {}, false],
  ['missed a test that the change has brought', {}, { now: seen(['old', 'new', 'generated']) }, false],
  ['did not know of a mended test', { own: ['new', 'old'] }, { before: seen([], ['old']) }, false],
])('early trials that %s', (_, measured, subject, stands) => {
  const checks = [{ name: 'test', command: 'test', runsTests: true }];
  expect(canStand({ ...MEASURED, ...measured }, { ...SUBJECT, ...subject }, checks)).toBe(stands);
});
