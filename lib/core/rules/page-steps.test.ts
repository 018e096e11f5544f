import { expect, test } from 'vitest';
import { english } from '../messages/index.ts';
import { loginOf, readStep, scriptProblem, signInProblem, stepLines } from './page-steps.ts';

test.each([
  ['open /cart?tab=1', 'open', '/cart?tab=1', ''],
  ['Go to http://localhost:3000/cart', 'open', '/cart', ''],
  ['open //elsewhere.example/cart', 'open', '/elsewhere.example/cart', ''],
  ['open @elsewhere.example', 'open', '/@elsewhere.example', ''],
  ['2. CLICK “Sign in”', 'click', 'Sign in', ''],
  ['- click on Sign in', 'click', 'Sign in', ''],
  ['fill "이름" with "홍 길동"', 'fill', '이름', '홍 길동'],
  ['type "it\'s me" into "Name"', 'fill', 'Name', "it's me"],
  ['fill "Note" ""', 'fill', 'Note', ''],
  ['fill "Note" "a "quoted" word"', 'fill', 'Note', 'a "quoted" word'],
  ["select 'Korea' from 'Country'", 'select', 'Country', 'Korea'],
  ['not see "Error"', 'not_see', 'Error', ''],
  ['uncheck "Remember me"', 'uncheck', 'Remember me', ''],
])('%s is read as a step', (line, action, target, value) => {
  expect(readStep(line)).toMatchObject({ action, target, value });
});

test('a line that is no step is named, and so is a value whose label can not be told from it', () => {
  for (const line of ['dance', 'fill Email me@example.com', 'click ""'])
    expect(english(scriptProblem(['open /', line]))).toContain(`“${line}” is not a step`);
  expect(english(scriptProblem(Array(31).fill('open /')))).toBe('A script has up to 30 steps.');
});

test('a script is the same as a list and as one text, with any line ends, bullets and comments', () => {
  const steps = ['open /login', 'fill "User" "demo"', 'see "Hello"'];
  expect(stepLines([`# Sign in\r\n\r\n${steps.map((step) => `  * ${step} `).join('\r\n')}\r\n`])).toEqual(steps);
  expect([signInProblem(steps), loginOf(steps)]).toEqual([
    null,
    { path: '/login', fields: [{ label: 'User', value: 'demo' }] },
  ]);
});

test('a sign-in has to show that it has worked', () => {
  expect(english(signInProblem(['open /login', 'click "Sign in"']))).toContain('ends with see');
});
