import { isCollection, parseDocument } from 'yaml';
import { blocks, type Complaint, firstLine, type Reader } from './reading.ts';

/** The first frame that is in the project. */
function placeIn(stack: string): Pick<Complaint, 'file' | 'line'> {
  const frames = [...stack.matchAll(/(?:\(|❯ |at |^)(?:file:\/\/)?([^\s()][^()\n]{0,500}?):(\d+):\d+\)?$/gm)];
  const [, file = null, line] = frames.find(([, path = '']) => !/node_modules|node:/.test(path)) ?? [];
  return { file: file?.replace(/^(?:at|❯) /, '') ?? null, line: line ? Number(line) : null };
}

/** Jest and Vitest print two values on a line each, or else a diff of them. */
function valuesIn(body: string): Pick<Complaint, 'expected' | 'actual'> {
  const diff = /^ *- Expected.*\n *\+ Received.*\n\n([\s\S]*?)\n\n/m.exec(body)?.[1];
  const labelled = (label: string) => new RegExp(`^ *${label}(?: \\w+)?: +(.*)`, 'm').exec(body)?.[1] ?? null;
  if (diff === undefined) return { expected: labelled('Expected'), actual: labelled('Received') };
  const side = (own: string, other: string) =>
    diff
      .split('\n')
      .map((line) => line.trim())
      .filter((line) => !line.startsWith(`${other} `))
      .map((line) => (line.startsWith(`${own} `) ? line.slice(2).trim() : line))
      .join(' ');
  return { expected: side('-', '+'), actual: side('+', '-') };
}

const framesOnly = (body: string) =>
  body
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => /^(at|❯) /.test(line))
    .join('\n');
const expectStyle =
  (heading: RegExp): Reader =>
  (output) =>
    blocks(output, heading).map(({ name, body }) => ({
      test: name,
      message: firstLine(body),
      ...valuesIn(body),
      ...placeIn(framesOnly(body)),
    }));

const vitest = expectStyle(/^ FAIL {2}(.*)$/gm);
const jest = expectStyle(/^ {2}● (?!Console$)(.*)$/gm);

/** What Node 20 prints when its output is not a terminal. */
const nodeTap: Reader = (output) =>
  [...output.matchAll(/^( *)not ok \d+ - (.*)\n\1 {2}---\n([\s\S]*?)\n\1 {2}\.\.\.$/gm)].flatMap(
    ([, , name = '', yaml = '']) => {
      const facts = parseDocument(yaml);
      const text = (key: string) => (facts.has(key) ? String(facts.get(key)) : null);
      // A whole file fails with "test failed" when it does not load, and the cause is only in the raw output.
      if (text('failureType') === 'subtestsFailed' || facts.has('exitCode')) return [];
      const place = placeIn(`${text('stack') ?? ''}\n${text('location')}`);
      // Its TAP prints an empty list as nothing, and a list as an object. The message has them as they are.
      if (['expected', 'actual'].some((key) => isCollection(facts.get(key)) && /null|"0":/.test(text(key) ?? '')))
        return [{ test: name, message: text('error')?.slice(0, 2000) ?? '', expected: null, actual: null, ...place }];
      const values = { expected: text('expected'), actual: text('actual') };
      return [{ test: name, message: firstLine(text('error') ?? ''), ...values, ...place }];
    },
  );

/** What later versions print. */
const nodeSpec: Reader = (output) =>
  blocks(output.split('✖ failing tests:')[1] ?? '', /^✖ (.*) \([\d.]+m?s\)$/gm)
    .filter(({ body }) => firstLine(body) !== "'test failed'")
    .map(({ name, body }) => {
      const value = (key: string) => new RegExp(`^ +${key}: (.*),$`, 'm').exec(body)?.[1] ?? null;
      return {
        test: name,
        message: firstLine(body),
        expected: value('expected'),
        actual: value('actual'),
        ...placeIn(framesOnly(body)),
      };
    });

export const NODE_TEST_READERS = [vitest, jest, nodeTap, nodeSpec];
