import { expect, test } from 'vitest';
import { linesOf, matching } from './lines.ts';

const events = [
  ['a', { type: 'text', text: 'one\ntw' }],
  ['b', { type: 'text', text: 'other\n' }],
  ['a', { type: 'text', text: 'o\n\n\u001b[31mthree\u001b[0m\n' }],
  ['a', { type: 'tool', name: 'Bash', input: 'ls' }],
  ['b', { type: 'tool', name: 'Read', input: 'x' }],
  ['a', { type: 'tool_result', ok: true, output: 'Needle.txt' }],
].map(([task, event], seq) => ({ type: 'agent', task, event, seq }));
const shown = (lines) => lines.map(({ text, event, result }) => text ?? [event.event.name, result?.output]);

test("an agent's pieces become its lines, and a tool's result joins its call", () => {
  const all = ['one', 'two', 'other', '', 'three', ['Bash', 'Needle.txt'], ['Read', undefined]];
  expect(shown(linesOf(events, null))).toEqual(all);
  expect(shown(linesOf(events, 'b'))).toEqual(['other', ['Read', undefined]]);
});

test('a search looks into what is folded, in any letter case', () => {
  expect(shown(matching(linesOf(events, null), ' needle'))).toEqual([['Bash', 'Needle.txt']]);
});
