import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inEnglish } from '../../../e2e/support/english.ts';
import { oneLine } from '../../core/messages/markdown.ts';
import { parsePlan, planDoubts } from './plan.ts';
import { parseScenarios, scenarioIdOf } from './scenarios.ts';
import { parseSection, renderSection } from './section.ts';

const CLEAN =
  '---\ntitle: Cart\nfiles: [a.ts, b.ts]\ndependsOn: [01-base]\ntier: deep\nverify: npm test\n---\n\n- [ ] Add\n';
const FIELDS = { title: 'Cart', files: ['a.ts', 'b.ts'], dependsOn: ['01-base'], tier: 'deep', verify: 'npm test' };
const CART = {
  key: '02-cart',
  title: 'Cart',
  files: ['a.ts', 'b.ts'],
  dependsOn: ['01-base'],
  specialty: 'general-purpose',
  tier: 'deep',
  verify: 'npm test',
  steps: [{ text: 'Add', done: false }],
  digest: expect.any(String),
};

test.for([
  ['clean', CLEAN],
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['CR', CLEAN.replaceAll('\n', '\r')],
  ['a BOM', `\ufeff${CLEAN}`],
  ['empty lines', `\n\n${CLEAN.replaceAll('\n', '\n\n')}`],
  ['trailing spaces', CLEAN.replaceAll('\n', '  \n')],
  ['a title on top', `# The cart\n\n${CLEAN}`],
  ['its title only on top', `# Cart\n${CLEAN.replace('title: Cart\n', '')}`],
  ['other letter case', CLEAN.replace('dependsOn', 'Depends_On').replace('tier: deep', 'TIER: Deep')],
  ['lists without brackets', CLEAN.replace(/: \[(.*)\]/g, ': $1')],
  ['other bullets for steps', CLEAN.replace('- [ ]', '• [~]')],
  ['numbered steps', CLEAN.replace('- [ ]', '1. [ ]')],
  ['other bullets', CLEAN.replace('[a.ts, b.ts]', '\n  * a.ts\n  * b.ts').replace('[01-base]', '\n+ 01-base')],
  ['JSON', CLEAN.replace(/(?<=---\n).*(?=\n---)/s, JSON.stringify(FIELDS, null, 2))],
  ['JSON on one line', `---\n${JSON.stringify(FIELDS)}\n---\n- [ ] Add`],
  ['JSON without rules', `${JSON.stringify(FIELDS, null, 2)}\n\n- [ ] Add`],
  ['JSON in a fence', `# Cart\n\n\`\`\`json\n${JSON.stringify(FIELDS, null, 2)}\n\`\`\`\n\n- [ ] Add`],
  ['JSON without braces', `---\n${JSON.stringify(FIELDS, null, 2).slice(2, -2)}\n---\n- [ ] Add`],
  ['quoted keys', CLEAN.replace(/^(\w+):/gm, '"$1":')],
  ['bold keys', CLEAN.replace(/^(\w+):/gm, '**$1:**')],
  ['a fence for rules', CLEAN.replace('---', '```yaml').replace('---', '```')],
  ['a fence around it all', `\`\`\`markdown\n${CLEAN}\`\`\`\n`],
  [
    'TOML',
    CLEAN.replaceAll('---', '+++')
      .replace(/^(\w+): (?!\[)(.*)/gm, '$1 = "$2"')
      .replace(/: \[/g, ' = ['),
  ],
  ['comments', CLEAN.replace('deep', 'deep # it has design decisions').replace('files', '# What it writes\nfiles')],
  ['other names', CLEAN.replace('dependsOn', 'dependencies').replace('deep', 'complex')],
  ['code spans', CLEAN.replace('npm test', '`npm test`').replace('a.ts', '`a.ts`')],
  ['a list over several lines', CLEAN.replace('[a.ts, b.ts]', '[\n  "a.ts",\n  "b.ts",\n]')],
  ['a folded command', CLEAN.replace('npm test', '>-\n  npm\n  test')],
  ['fields of its own', CLEAN.replace('title', 'id: 2\nnotes:\n  title: other\ntitle')],
])('a section with %s reads the same', ([, text]) => {
  expect(parseSection('02-cart', text)).toEqual(CART);
});

test.for([
  ['title: Products: list and detail', { title: 'Products: list and detail' }],
  ['title: [API] "Cart" for #2', { title: '[API] "Cart" for #2' }],
  ['files: [server.js, app/products/[id]/page.tsx]', { files: ['server.js', 'app/products/[id]/page.tsx'] }],
  ['files: [*.md, src/{a,b}.ts, "c, d.ts"]', { files: ['*.md', 'src/{a,b}.ts', 'c, d.ts'] }],
  ['files:\n- [id].tsx\n- @types/a.d.ts', { files: ['[id].tsx', '@types/a.d.ts'] }],
  ['verify: ! grep -r TODO src', { verify: '! grep -r TODO src' }],
  ['verify: [ -f a.txt ]', { verify: '[ -f a.txt ]' }],
  ['verify: grep "a: b # c" x && "./y"', { verify: 'grep "a: b # c" x && "./y"' }],
  ['verify: ["npm test", "npm run lint"]', { verify: 'npm test && npm run lint' }],
])('%j is read as a person reads it', ([line, fields]) => {
  expect(parseSection('a', `---\n${line}\n---\n`)).toMatchObject(fields);
});

test('a section that Zeus writes reads back as it was', () => {
  const words = fc
    .string({ unit: fc.constantFrom(...'a한 :#"\'[]{},-*!|>\\'), minLength: 1 })
    .map((text) => `${text}x`.trim());
  const fields = fc.record({
    title: words.map(oneLine),
    files: fc.uniqueArray(words),
    verify: words.map((text) => `a ${text}\n${text}`),
  });
  fc.assert(
    fc.property(fields, (given) => {
      expect(parseSection('a', renderSection({ ...CART, ...given }, ''))).toMatchObject(given);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('front matter is optional, and a rule in the text is not taken for it', () => {
  expect(parseSection('a', '## Cart\n\n---\n\nText\n\n---\n')).toMatchObject({
    title: 'Cart',
    dependsOn: [],
    tier: 'standard',
    verify: null,
  });
});

const planOf = (sections, rest = {}) =>
  inEnglish(parsePlan)(
    new Map([
      ['docs/zeus/claude-plan.md', '# Plan'],
      ...Object.entries(sections).map(([name, text]) => [`docs/zeus/sections/${name}`, text]),
      ...Object.entries(rest),
    ]),
  );
const after = (keys) => `---\ndependsOn: ${keys}\n---\n`;

test('a dependency may be a file name, another letter case or a number, and keys sort by number', () => {
  const { plan, problems } = planOf({
    '10-end.md': after('[02-Mid.md, 1]'),
    '02-mid.MD': after('01'),
    '01-base.md': after('none'),
  });
  expect(problems).toEqual([]);
  expect(plan.sections.map(({ key, dependsOn }) => [key, dependsOn])).toEqual([
    ['01-base', []],
    ['02-mid', ['01-base']],
    ['10-end', ['02-mid', '01-base']],
  ]);
});

test.for(['base', '1-base', 'Task 1', 'The skeleton', '01-base (the skeleton)', 'sections/01-base.md'])(
  '%j names the first task',
  (name) => {
    const { plan } = planOf({ '01-base.md': '# The skeleton', '02-cart.md': after(name), 'README.md': '# Tasks' });
    expect(plan.sections.map(({ dependsOn }) => dependsOn)).toEqual([[], ['01-base']]);
  },
);

test('what would be passed over is named', () => {
  const files = new Map([
    ['docs/zeus/sections/a.md', '# A\n\n**Depends on:** none'],
    ['docs/zeus/sections/b.md', '# B\n\n**Depends on:** a'],
    ['docs/zeus/claude-qa-scenarios.md', '## QA-01 A\n### Setup\nFeature: a\n## Pays\nFeature: b\n## Notes\nNone.'],
  ]);
  expect(
    inEnglish(planDoubts)(files, [...files.keys(), 'docs/zeus/sections/c/index.md', 'docs/zeus/notes.md']),
  ).toEqual([
    expect.stringContaining('sections/c/index.md is not read as a task'),
    expect.stringContaining('b.md: "dependsOn" must be in front matter'),
    expect.stringContaining('"Pays" is not read as a scenario'),
  ]);
});

test.for([
  [{ 'a.md': '---\ndependsOn: b\ndependsOn: c\n---\n' }, '"dependsOn" is given twice'],
  [{ 'a.md': after('a') }, 'cycle: a → a'],
  [{ 'a.md': after('b'), 'b.md': after('c'), 'c.md': after('b') }, 'cycle: b → c → b'],
  [{ '1-a.md': 'x', '1-b.md': 'x', 'c.md': after('1') }, '"c" depends on "1"'],
  [{ 'a.md': '---\ntitle: [\n---\n' }, 'a.md: Its front matter is not valid'],
  [{ 'a.md': '---\ntier: huge\n---\n' }, 'tier'],
  [{ 'a.md': '---\ndependsOn: b\n\nNo closing line' }, 'between two lines of "---"'],
  [{ 'a.md': ' \n' }, 'The file is empty'],
  [{ '@plan.md': 'x' }, 'must start with a letter or digit'],
  [{ 'a.md': 'x', 'A.md': 'x' }, 'apart from letter case'],
  [Object.fromEntries(Array.from({ length: 501 }, (_, n) => [`${n}.md`, 'x'])), 'The most is 500'],
])('a bad plan names its fault (%#)', ([sections, cause]) => {
  expect(planOf(sections).problems.join('\n')).toContain(cause);
});

test('scenarios are headings of any level and spelling, outside code blocks', () => {
  const text =
    '\ufeff# QA scenarios\r\n\r\n## QA-01 Adds\r\n### qa 2: 검색\r\n## **[QA-003]** – Pays\r\n```\r\n## QA-04 Example\r\n```\r\n';
  expect(parseScenarios(text)).toEqual([
    { id: 'QA-01', title: 'Adds' },
    { id: 'QA-02', title: '검색' },
    { id: 'QA-03', title: 'Pays' },
  ]);
  expect(planOf({}, { 'docs/zeus/claude-qa-scenarios.md': '## QA-01 a\n## QA-1 b' }).problems).toEqual([
    expect.stringContaining('more than one QA-01'),
  ]);
});

test.for([
  '## Scenario QA-01: Adds\nSteps\n## ✅ Pays (QA-02)\nAfter QA-01.',
  '## Scenario 1: Adds\n## 시나리오 2. Pays',
  '## Cart (QA-01 – QA-02)\n**QA-01: Adds**\nSteps\n\n**QA-02** Pays\n- QA-01 comes first',
  '- [ ] QA-01 Adds\n- [ ] QA-02 Pays',
  '| Id | Title | Steps |\n| --- | --- | --- |\n| QA-01 | Adds | Open |\n| QA-02 | Pays | Open |',
  '- QA-01 First\n- QA-02 Second\n\n## QA-01 Adds\n### Needs QA-02\n## QA-02 Pays',
  '```markdown\n## QA-01 Adds\n## QA-02 Pays\n```',
])('two scenarios are read from %j', (text) => {
  expect(parseScenarios(text)).toEqual([
    { id: 'QA-01', title: 'Adds' },
    { id: 'QA-02', title: 'Pays' },
  ]);
});

test("a spec's title names a scenario wherever its id stands, unless it names several", () => {
  const titles = ['QA-02 after QA-01', 'pays (qa-2)', 'pays @QA-02', 'Scenario 2: pays', 'as QA-01 and QA-02', 'aqa-2'];
  expect(titles.map(scenarioIdOf)).toEqual(['QA-02', 'QA-02', 'QA-02', 'QA-02', null, null]);
});

test("a scenario's features are read however their line is typed", () => {
  const text =
    'Not a feature: orders (it is a verb)\r\n\r\n## QA-01 A\r\n\r\n- **Features:** cart, `payment`.\r\n\r\n## QA-02 B\r\n기능： 장바구니\r\n## QA-03 C\r\nThe feature: none';
  const { plan } = inEnglish(parsePlan)(new Map([['docs/zeus/claude-qa-scenarios.md', text]]));
  expect(plan.scenarios.map(({ features }) => features)).toEqual([['cart', 'payment'], ['장바구니'], undefined]);
  expect(plan.nonFeatures).toEqual(['orders']);
});
