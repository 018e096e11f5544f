import { blocks, matching, NO_VALUES, type Reader } from './reading.ts';

const mypy = matching(/^(?<file>\S.{0,500}?\.pyi?):(?<line>\d+)(?::\d+)?: error: (?<message>.*)/gm);
const compileall = matching(
  /^\*\*\* Error compiling .*\n +File "(?<file>.*)", line (?<line>\d+)\n(?: .*\n)*(?<message>.*)/gm,
);

/** Python's habit is `actual == expected`. A module that can't be collected is an error in the build, not a test. */
const pytest: Reader = (output) =>
  blocks(output, /^_+ (?!_ )(.*) _+$/gm).map(({ name, body }) => {
    const places = [...body.matchAll(/^(\S.*?\.py):(\d+): /gm)];
    const [, file = null, line] = places.findLast(([, path = '']) => !/site-packages|lib\/python/.test(path)) ?? [];
    const errors = [...body.matchAll(/^E {3} *(\S.*)/gm)].map(([, text = '']) => text);
    const message = errors.find((text) => /^(assert |[\w.]+(Error|Exception)\b)/.test(text)) ?? errors[0] ?? '';
    const [, actual, expected] = /assert (.*) == (.*)/.exec(message) ?? [];
    return {
      test: name.startsWith('ERROR collecting') ? null : name,
      message,
      file,
      line: line ? Number(line) : null,
      ...(expected && actual ? { expected, actual } : NO_VALUES),
    };
  });

/** Django's runner prints the same. */
const unittest: Reader = (output) =>
  blocks(output, /^={70}\n(?:FAIL|ERROR): (.*)$/gm).map(({ name, body }) => {
    const frames = [...body.matchAll(/^ {2}File "(.*)", line (\d+)/gm)];
    const [, file = null, line] = frames.findLast(([, path = '']) => !/site-packages|lib\/python/.test(path)) ?? [];
    const message = /^[\w.]+(?:Error|Exception)\b.*/m.exec(body)?.[0] ?? '';
    const [, actual, expected] = /^AssertionError: (?:\w+ differ: )?(.*) != (.*)/.exec(message) ?? [];
    const values = expected && actual ? { expected, actual } : NO_VALUES;
    return { test: name, message, file, line: line ? Number(line) : null, ...values };
  });

/** Ruff's short form and flake8, Ruff's long form, and Pyright. */
const linters = [
  /^(?<file>\S.{0,500}?\.pyi?):(?<line>\d+):\d+: (?<rule>[A-Z]+\d+):? (?<message>.*)/gm,
  /^(?<rule>[A-Z]+\d+|[a-z]+(?:-[a-z]+)+):? (?<message>.*)\n *--> (?<file>.{1,500}?\.pyi?):(?<line>\d+)/gm,
  /^ +(?<file>\S.{0,500}?\.pyi?):(?<line>\d+):\d+ - error: (?<message>.*)/gm,
].map(matching);

const formatters: Reader = (output) =>
  [...output.matchAll(/^would reformat:? (.*)/gim)].map(([, file = '']) => ({
    ...{ test: null, file, line: null, ...NO_VALUES },
    message: `${file} is not formatted.`,
  }));

export const PYTHON_READERS = [mypy, compileall, pytest, unittest, ...linters, formatters];
