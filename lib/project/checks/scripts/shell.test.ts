import { expect, test } from 'vitest';
import { bareCommand, decidingCommandsOf, mayExitWithError, stepsOf, wordsOf } from './shell.ts';

test.for([
  ['lint && CI=1 test | tee log', ['lint', 'CI=1 test | tee log']],
  [`grep "a && b" file && echo 'c; d'`, ['grep "a && b" file', "echo 'c; d'"]],
  ['lint &&\n  test # all of them && more', ['lint', 'test']],
  ['lint || test', null],
  ['lint; test', null],
  ['serve & test', null],
  ['(cd web && test)', null],
  ['echo "open', null],
])('the steps of %j are %j', ([script, steps]) => {
  expect(stepsOf(script)).toEqual(steps);
});

test('words lose their quotes and escapes', () => {
  expect(wordsOf(`A="b c" node 'd e.js' f\\ g >out.txt`)).toEqual(['A=b c', 'node', 'd e.js', 'f g', 'out.txt']);
});

test.for([
  ['(npm start) # in another terminal', 'npm start'],
  ['npm start &', 'npm start'],
  ['echo "#1"', 'echo "#1"'],
  ['# only a comment', ''],
])('the bare command of %j is %j', ([line, command]) => {
  expect(bareCommand(line)).toBe(command);
});

test.for([
  ['test; true', ['true']],
  ['test || echo "a; b"', ['echo "a; b"']],
  ['lint\ntest', ['lint', 'test']],
])('the exit code of %j is decided by %j', ([script, commands]) => {
  expect(decidingCommandsOf(script)).toEqual(commands);
});

test.for([
  ['test || exit 1', true],
  ['test || exit 0', false],
  ['test || (exit 1); echo "exit 1"', false],
])('%j may exit with an error: %s', ([script, mayFail]) => {
  expect(mayExitWithError(script)).toBe(mayFail);
});
