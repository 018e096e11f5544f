import { expect, test } from 'vitest';
import { inEnglish } from '../../../e2e/support/english.ts';
import { ticksIn } from '../../project/plans/ticks.ts';
import { parseBlocker } from './blocker.ts';

test.for([
  ['{"blocked": "No id"}', 'No id'],
  ['```json\n{"Blocked": "No id",}\n```', 'No id'],
  ['{"blocked": true, "reason": "No id"}', 'No id'],
  ['{"status": "blocked", "message": "No id"}', 'No id'],
  ['BLOCKED: No id', 'No id'],
  ['{"blocked": false}', null],
  ['{"blocked": null}', null],
  ['{"blocked": "none"}', null],
  ['{"lessons": ["Do not block the loop"]}', null],
  [null, null],
])('%j says that the task is blocked by %j', ([text, blocker]) => {
  expect(inEnglish(parseBlocker)(text)).toEqual({ blocker, problem: '' });
});

test.for(['{"blocked": true}', '{"blocked": "No i'])('%j is asked about', (text) => {
  expect(inEnglish(parseBlocker)(text)).toEqual({
    blocker: null,
    problem: expect.stringContaining('does not say what blocks'),
  });
});

const STEPS = ['Add the `cart` model', 'Test it'].map((text) => ({ text: text.replaceAll('`', ''), done: false }));
const ticks = (section, steps = STEPS) => ticksIn(section, steps).map(({ done }) => done);

test.for([
  '- [x] Add the `cart` model',
  '* [X] Add the model (in cart.ts)',
  '- [✓] Add the `cart` model',
  '- [done] Add the `cart` model',
  '- ✅ Add the `cart` model',
  '- [ ] Add the `cart` model ✅',
  '- [ ] Add the `cart` model (완료)',
  '- [ ] ~~Add the `cart` model~~',
  '- [x] **Add the cart model**: done\n- [x] Also tidied up',
])('%j ticks the first step alone', (lines) => {
  expect(ticks(`# Cart\r\n\r\n${lines}\r\n- [ ] Test it\r\n`)).toEqual([true, false]);
});

test('a step is not done by deleting it, nor by a mark that it was written with', () => {
  expect(ticks('- [x] Test it')).toEqual([false, true]);
  expect(ticks('- [ ] Show a ✅', [{ text: 'Show a ✅', done: false }])).toEqual([false]);
});
