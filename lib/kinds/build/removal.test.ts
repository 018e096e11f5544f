import { expect, test } from 'vitest';
import { planFiles } from '../../../e2e/support/projects.ts';
import { SCENARIOS } from '../../core/rules/paths.ts';
import { removalEdits, scenariosOfTasks } from './removal.ts';

const run = { own: {}, description: 'a shop with a cart and reviews' };
const filesOf = (scenarios) =>
  new Map(
    Object.entries({
      ...planFiles({ '01-base': {}, '02-cart': { title: '장바구니' }, '03-stars': { body: 'Proved by qa-2.' } }),
      [SCENARIOS]: scenarios,
    }),
  );

test.for([
  ['## QA-01 x\r\n\r\n- **Tasks:** `02-cart`, 3\r\n', { '02-cart': ['QA-01'], '03-stars': ['QA-01'] }],
  ['## QA-01 x\nFeature: cart · Task: 03-stars\n', { '03-stars': ['QA-01'] }],
  ['## QA-01 x\nTask: 01-base and 03-stars | Feature: cart\n', { '01-base': ['QA-01'], '03-stars': ['QA-01'] }],
  ['## QA-03 w\n##\u00a0QA-01 x\nTask:\u00a001-base\n', { '01-base': ['QA-01'] }],
  ['### QA-01 x\n작업: 장바구니\n', { '02-cart': ['QA-01'] }],
  ['## QA-01 x\nFeature: cart\n## QA-02 y\nFeature: cart\n', { '02-cart': ['QA-01'], '03-stars': ['QA-02'] }],
  ['## QA-01 Something else\nTask: nobody\n', {}],
])('%j goes with %j', ([scenarios, expected]) => {
  expect(
    Object.fromEntries([...scenariosOfTasks(run, filesOf(scenarios))].filter(([, ids]) => ids.length > 0)),
  ).toEqual(expected);
});

test('only a feature that loses all of its scenarios is no longer to be proved', () => {
  const text = '# QA\n\n## QA-01 a\nFeature: cart\n## QA-02 b\nFeature: cart, reviews\n## QA-03 c\nFeature: cart\n';
  const edits = removalEdits(run, filesOf(text), '03-stars', ['QA-02']);
  expect(edits.map((edit) => edit.text)).toEqual([
    expect.stringContaining('The user has removed the task 03-stars'),
    'Not a feature: reviews\n\n# QA\n\n## QA-01 a\nFeature: cart\n## QA-03 c\nFeature: cart\n',
  ]);
});
