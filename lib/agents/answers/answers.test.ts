import { expect, test } from 'vitest';
import { parseHints } from '../../kinds/milestone/plan/order-hints.ts';
import { ticksIn } from '../../plans/ticks.ts';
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
  expect(parseBlocker(text)).toEqual({ blocker, problem: '' });
});

test.for(['{"blocked": true}', '{"blocked": "No i'])('%j is asked about', (text) => {
  expect(parseBlocker(text)).toEqual({ blocker: null, problem: expect.stringContaining('does not say what blocks') });
});

const KEYS = ['2-1', '2-3'];

test.for([
  '{"tasks": [{"key": "2-3", "files": ["a.ts", "b.ts"], "imports": [], "dependsOn": ["2-1"]}]}',
  '```json\n[{"id": "Task 2.3", "files": "a.ts, b.ts", "imports": null, "depends_on": "2-1"},]\n```',
  '{"2-3": {"files": ["a.ts", "b.ts"], "dependencies": ["2-1"]}}',
  'tasks:\n  - key: 2-3\n    files: [a.ts, b.ts]\n    dependsOn: [2-1]',
])("a phase's order reads the same as %j", (text) => {
  const hints = [{ key: '2-3', files: ['a.ts', 'b.ts'], imports: [], dependsOn: ['2-1'] }];
  expect(parseHints(text, KEYS)).toEqual({ hints, problem: '' });
});

test.for([
  ['{"tasks": [{"key": "2-3", "dependsOn": ["2-9"]}]}', '"2-9" is not the key of a task. The keys are 2-1, 2-3.'],
  ['They are independent.', 'It must hold JSON'],
  [null, 'not written'],
])('an order of %j names its fault', ([text, problem]) => {
  expect(parseHints(text, KEYS)).toEqual({ hints: [], problem: expect.stringContaining(problem) });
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
