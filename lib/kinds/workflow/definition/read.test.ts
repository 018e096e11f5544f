import { expect, test } from 'vitest';
import { english } from '../../../core/messages/index.ts';
import { KINDS } from '../../index.ts';
import { requestIn } from '../request.ts';
import { valuesFor } from './inputs.ts';
import { readDefinition } from './read.ts';

const told = (text) =>
  readDefinition(text, KINDS).mistakes.map(({ line, column, text }) => `${line}:${column} ${english(text)}`);
const steps = (...rows) => `inputs: { topic: }\nsteps:\n${rows.map((row) => `  ${row}\n`).join('')}`;

test.each([
  [steps('a: { run: x, nedds: [] }'), '3:16 "nedds" is no key that Zeus knows here. Did you mean "needs"?'],
  [steps('a: { run: x, depends_on: [] }'), 'Did you mean "needs"?'],
  ['Steps:\n  a: { run: x }', 'Did you mean "steps"?'],
  [
    steps('build: { run: x }', 'b: { run: x, needs: [build, biuld] }'),
    '4:31 There is no step "biuld". Did you mean "build"?',
  ],
  [steps('a: { run: x, needs: b }', 'b: { run: x, needs: a }'), '3:23 These steps wait for each other: a → b → a.'],
  [steps('a:', '  agent: |', '    Do', '    {{ inputs.topik }}'), '6:7 inputs has no "topik". Did you mean "topic"?'],
  [steps('a: { agent: "{{ topic }}" }'), 'Did you mean "inputs.topic"?'],
  [steps('a: { run: x }', 'b: { ask: "{{ steps.a.output }}" }'), "Add it to this step's needs."],
  [
    steps('a: { run: "echo {{inputs.topic}}" }'),
    '3:19 A command takes no template, since the shell would run what it holds. Use "$INPUT_TOPIC" instead.',
  ],
  [
    steps('my-a: { run: x }', `b: { needs: my-a, agent: x, until: "\${{ steps.my-a.output }}" }`),
    'Use "$STEP_MY_A_OUTPUT"',
  ],
  [steps('a: { run: echo $INPUT_TOPIK }'), 'Nothing sets the variable INPUT_TOPIK. Did you mean "INPUT_TOPIC"?'],
  [steps('a:', '  run: x', '  if: !failure()'), '5:9 In YAML, a value that begins'],
  [steps('a:', '  agent: {{ inputs.topic }}'), '4:12 In YAML, a value that begins'],
  [steps('a:', '  run: x', '  if: inputs.topic == "a"'), 'takes single quotes'],
  [steps('a: { run: x, agent: y }'), '3:16 A step has exactly one of'],
  [steps('a: { ask: x, commit: true }'), '"commit" belongs only to a step of: run.'],
  [steps('a: { ask: x, default: maybe }'), 'one of the options: yes, no.'],
  [steps('a: { run: x, timeout: 10 }'), '90s, 10m or 2h'],
  [steps('a: { read: x, schema: { type: strng } }'), "This JSON Schema can't be used"],
  [steps('a: { start: { kind: chnage } }'), 'Did you mean "change"?'],
  [steps('a: { start: { kind: change, agentCommand: x } }'), '"agentCommand" is no key'],
  [steps('a: { agent: x }', 'b: { pullRequest: true }'), 'Add to its needs: a.'],
  [steps('a-b: { run: x }', 'A_b: { run: x }'), '4:3 "A_b" and "a-b" would share one variable.'],
  [steps('a: { run: x }', 'a: { run: y }'), '4:3 This is not valid YAML: Map keys must be unique'],
  [steps('빌드: { run: x }'), '3:3 A name begins with a Latin letter'],
  [steps('- run: x'), 'They are not a list.'],
  ['', 'A workflow needs "steps:"'],
  [steps(...Array.from({ length: 251 }, (_, index) => `s${index}: { run: x }`)), 'at most 250 steps'],
  [
    `a0: &a0 [x, x]\n${Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join('\n')}`,
    '2:10 The aliases expand too far.',
  ],
  [steps('a: { run: x, each: &e [*e] }'), 'The aliases expand too far.'],
  [`steps: ${'['.repeat(50_000)}`, 'nested too deeply'],
  [`steps: ${'[a,'.repeat(30_000)}`, 'nested too deeply'],
])('mistake %#', (text, said) => {
  expect(told(text)).toContainEqual(expect.stringContaining(said));
});

test("other programs' braces, a command's own variables, anchors and any line ends are no mistake", () => {
  const clean = steps(
    `a: &usual { run: "docker ps -f '{{.Id}} {{json .}}'; INPUT_X=1; echo $INPUT_X", repeatable: true }`,
    `constructor: { <<: *usual, needs: a, if: "\${{ steps.A.output != '' }}" }`,
    `c: { agent: "Write {{ '{{' }} name }}" }`,
  );
  const { definition } = readDefinition(clean, KINDS);
  expect([told(clean), definition.steps[1].repeatable]).toEqual([[], true]);
  for (const end of ['\r\n', '\r', '\n\n'])
    expect(readDefinition(`# Title\n---\n${clean}`.replaceAll('\n', end), KINDS).definition).toEqual(definition);
});

test('a copy from a web page, with its fence, its hard spaces and an empty description, reads as the file does', () => {
  const clean = steps('a:', '  run: echo x');
  const copied = `\`\`\`yaml\ndescription:\n${clean.replace(/^ +|(?<=:) /gm, (gap) => '\u00a0'.repeat(gap.length))}\`\`\`\n`;
  expect([told(copied), readDefinition(copied, KINDS).definition]).toEqual([
    [],
    readDefinition(clean, KINDS).definition,
  ]);
});

test('inputs that come as text get their types, or a message', () => {
  const inputs = [
    { name: 'n', default: 2 },
    { name: 'on', type: 'boolean' },
    { name: 'size', options: ['s', 'm'], default: 's' },
  ];
  expect(valuesFor(inputs, { on: 'Yes', n: '7' })).toEqual({ values: { n: 7, on: true, size: 's' }, mistakes: [] });
  expect(valuesFor(inputs, { n: '', size: 'l', of: '1' }).mistakes.map(({ text }) => english(text))).toEqual(
    ['no input "of". Did you mean "on"?', 'must be a number', '"on" is missing', 'one of: s, m'].map((said) =>
      expect.stringContaining(said),
    ),
  );
});

test('in chat, a value runs to the next name or has quotes', () => {
  expect(requestIn('raise-tests folder=my src command="a b=c" most=2')).toEqual({
    workflow: 'raise-tests',
    inputs: { folder: 'my src', command: 'a b=c', most: '2' },
  });
});
