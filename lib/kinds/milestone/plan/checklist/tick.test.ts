import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inEnglish } from '../../../../../e2e/support/english.ts';
import { read } from '../../../../../e2e/support/sandbox.ts';
import { parseChecklist } from './checklist.ts';
import { tickChecklist } from './tick.ts';

const SAMPLE = read(import.meta.dirname, 'samples/milestone.md');
const NOTE = ['- today', '  - this'];

const itemsOf = (text) => parseChecklist(text).phases.flatMap(({ items }) => items);
const marksOf = (text, ...keys) => itemsOf(text).flatMap(({ key, mark }) => (keys.includes(key) ? [mark] : []));

test('ticks the items and their steps, and writes the note under the notes heading', () => {
  const { text, conflicts } = inEnglish(tickChecklist)(SAMPLE, { marks: marksOf(SAMPLE, '2-1', '2-3'), notes: [NOTE] });
  expect(text).toBe(`${SAMPLE.replace(/\[ \](?= (\*\*회비|\*\*미납|빈|이름순))/g, '[x]')}\n- today\n  - this\n`);
  expect(conflicts).toEqual([]);
});

test.each([
  ['no heading and no last line end', '- [x] a', '- [x] a\n\n## Notes\n\n- today\n  - this\n'],
  ['Korean, CRLF', '- [x] 가\r\n', '- [x] 가\r\n\r\n## 세션 노트\r\n\r\n- today\r\n  - this\r\n'],
  [
    'earlier notes, a rule and a later heading',
    '## 📝 Session Notes\n- old\n\n---\n## Phase 1\n- [x] a\n### Notes\n',
    '## 📝 Session Notes\n- old\n- today\n  - this\n\n---\n## Phase 1\n- [x] a\n### Notes\n',
  ],
  ['an underlined heading', '- [x] a\n\nNotes\n-----\n', '- [x] a\n\nNotes\n-----\n\n- today\n  - this\n'],
  ['the next heading at once', '## Notes\n## M1\n- [x] a\n', '## Notes\n\n- today\n  - this\n\n## M1\n- [x] a\n'],
  ['a phase about notes', '# M1: Notes\n- [x] a\n', '# M1: Notes\n- [x] a\n\n## Notes\n\n- today\n  - this\n'],
])('the note goes where it belongs: %s', (_name, before, after) => {
  expect(inEnglish(tickChecklist)(before, { marks: [], notes: [NOTE] }).text).toBe(after);
});

test('in any plan, ticking changes the chosen boxes, inserts the note, and touches nothing else', () => {
  const line = fc.oneof(
    fc
      .tuple(
        fc.constantFrom('- ', '* ', '+ ', '7. ', '  - ', '\t- ', '• ', '> - '),
        fc.constantFrom('[ ]', '[~]', '[x]', '[X]'),
        fc.constantFrom(' same', ' **할 일** [ ] ', ' a  ', ' `b` 😀'),
      )
      .map((parts) => parts.join('')),
    fc.constantFrom('', '  ', '## Phase 1', '### 2단계', '## Notes', '```\n- [ ] no\n```', '<!-- [ ] -->', '  wrapped'),
  );
  const plan = fc.tuple(
    fc.constantFrom('', '\ufeff'),
    fc.array(fc.tuple(line, fc.constantFrom('\n', '\r\n')), { maxLength: 25, size: 'max' }),
  );
  fc.assert(
    fc.property(plan, fc.infiniteStream(fc.boolean()), ([bom, lines], coins) => {
      const before = bom + lines.flat().join('');
      const chosen = itemsOf(before).filter(() => coins.next().value);
      const marks = chosen.map(({ mark }) => mark);
      const ticked = inEnglish(tickChecklist)(before, { marks, notes: [] });

      const expected = before.split('\n');
      for (const { line } of chosen.flatMap(({ checkbox }) => [checkbox, ...checkbox.nested]))
        expected[line] = expected[line].replace(/^([^[]*)\[[ ~]\]/, '$1[x]');
      expect(ticked).toEqual({ text: expected.join('\n'), conflicts: [] });

      const { text } = inEnglish(tickChecklist)(before, { marks, notes: [NOTE] });
      const same = [...Array(text.length).keys()].find((index) => text[index] !== ticked.text[index]);
      expect(text.endsWith(ticked.text.slice(same))).toBe(true);
      expect(text).toContain('- today');
      expect(inEnglish(tickChecklist)(text, { marks, notes: [NOTE] }).text).toBe(text);
    }),
    { seed: 4, numRuns: 200 },
  );
});

const PLAN = '## Phase 1: Base\n- [ ] Tests\n## Phase 2: Cart\n- [ ] **Model**\n  - in `a.ts`\n- [ ] Tests\n';

test.each([
  [
    'items and phases added before it',
    '## Phase 1: New\n- [ ] x\n## Phase 2: Base\n- [ ] Tests\n## Phase 3: Cart\n- [ ] y\n- [ ] Tests\n- [ ] **Model**\n  - in `a.ts`\n',
    ['3-2', '3-3'],
    [],
  ],
  [
    'reformatted',
    PLAN.replaceAll('- ', '*   ').replace('  *', '    *').replaceAll('**Model**', '__Model__'),
    ['2-1', '2-2'],
    [],
  ],
  [
    'moved to another phase',
    '## Phase 1: Base\n- [ ] **Model**\n  - in `a.ts`\n- [ ] Tests\n## Phase 2: Cart\n- [ ] Tests\n',
    ['1-1', '2-1'],
    [],
  ],
  ['ticked by the user', PLAN.replace('[ ] **', '[x] **').replace('a.ts', 'b.ts'), ['2-1', '2-2'], []],
  [
    'its text changed',
    PLAN.replace('a.ts', 'b.ts'),
    ['2-2'],
    ['"Model" was not ticked: its text (line 4) was changed'],
  ],
  ['renamed', PLAN.replace('Model', 'Schema'), ['2-2'], ['"Model" was not ticked: it was renamed or removed']],
  [
    'removed, with a twin elsewhere',
    PLAN.replace(/- \[ \] Tests\n$/, ''),
    ['2-1'],
    ['"Tests" was not ticked: it was renamed'],
  ],
  ['given a twin', `${PLAN}- [ ] Tests\n`, ['2-1'], ['"Tests" was not ticked: other items now have the same words']],
])('a plan edited during the run: %s', (_name, edited, done, conflicts) => {
  const ticked = inEnglish(tickChecklist)(edited, { marks: marksOf(PLAN, '2-1', '2-2'), notes: [] });
  expect(itemsOf(ticked.text).flatMap((item) => (item.done ? [item.key] : []))).toEqual(done);
  expect(ticked.conflicts).toEqual(conflicts.map((start) => expect.stringContaining(start)));
});
