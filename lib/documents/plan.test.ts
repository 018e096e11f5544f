import { expect, test } from 'vitest';
import { parsePlan } from './plan.ts';
import { parseScenarios } from './scenarios.ts';
import { parseSection } from './section.ts';

const CLEAN =
  '---\ntitle: Cart\nfiles: [a.ts, b.ts]\ndependsOn: [01-base]\ntier: deep\nverify: npm test\n---\n\n- [ ] Add\n';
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
])('a section with %s reads the same', ([, text]) => {
  expect(parseSection('02-cart', text)).toEqual(CART);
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
  parsePlan(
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

test.for([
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

test("a scenario's features are read however their line is typed", () => {
  const text =
    'Not a feature: orders (it is a verb)\r\n\r\n## QA-01 A\r\n\r\n- **Features:** cart, `payment`.\r\n\r\n## QA-02 B\r\n기능： 장바구니\r\n## QA-03 C\r\nThe feature: none';
  const { plan } = parsePlan(new Map([['docs/zeus/claude-qa-scenarios.md', text]]));
  expect(plan.scenarios.map(({ features }) => features)).toEqual([['cart', 'payment'], ['장바구니'], undefined]);
  expect(plan.nonFeatures).toEqual(['orders']);
});
