// The project that the untidy agent builds, and the defects that it can leave in it.
export const DESCRIPTION = 'A small shop with products, a cart and orders';

const SERVER = `import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';

const names = readdirSync('features').filter((name) => name.endsWith('.js'));
const features = await Promise.all(names.map((name) => import('./features/' + name)));
createServer(({ url }, response) => {
  const feature = features.find(({ path }) => path === url);
  response.setHeader('content-type', 'text/html');
  response.end(feature ? feature.page() : '<h1>Shop</h1>');
}).listen(process.env.PORT, '127.0.0.1');
`;

const LINTER = `import { readdirSync, readFileSync } from 'node:fs';

const RULES = { 'no-var': /^var /, 'no-debugger': /^debugger/, 'no-console': /^console\\./ };
for (const name of readdirSync('features').filter((one) => one.endsWith('.js')))
  for (const [index, line] of readFileSync('features/' + name, 'utf8').split('\\n').entries())
    for (const [rule, pattern] of Object.entries(RULES))
      if (pattern.test(line)) {
        console.log('features/' + name + ':' + (index + 1) + ':1: error ' + rule);
        process.exitCode = 1;
      }
`;

const RUNNER = `import { readdirSync } from 'node:fs';

for (const name of readdirSync('test').filter((one) => one.endsWith('.test.js'))) await import('./' + name);
`;

export const SKELETON = {
  'package.json': `${JSON.stringify({ name: 'shop', type: 'module', scripts: { start: 'node server.js', lint: 'node lint.js', test: 'node test/all.js' } }, null, 2)}\n`,
  'server.js': SERVER,
  'lint.js': LINTER,
  'README.md': 'Start it with `npm start`.\n',
  'features/README.md': 'One file per page.\n',
  'test/all.js': RUNNER,
  'test/money.test.js': `import assert from 'node:assert';\nimport { won } from '../money.js';\n\nassert.deepStrictEqual([won(1), won(20)], ['1 won', '20 won']);\n`,
  'money.js': `export const won = (amount) => amount + ' won';\n`,
};

export const FEATURES = ['products', 'cart', 'orders'];
export const headingOf = (feature) => `Your ${feature}`;

export const LINT_ERRORS = { 'no-var': 'var unused = 1;', 'no-debugger': 'debugger;', 'no-console': 'console.log(1);' };
/** Each is found by one gate alone: the unit test, the reviewer and the browser test. */
export const DEFECTS = {
  sum: ['price * count', 'price + count'],
  negative: ['if (count < 0) throw new RangeError(count);', '// Nothing to check here.'],
  heading: ['<h1>Your ', '<h1>Yuor '],
};

export const codeOf = (feature) => `import { won } from '../money.js';

export const path = '/${feature}';
export function total(price, count) {
  if (count < 0) throw new RangeError(count);
  return price * count;
}
export const page = () => '<h1>${headingOf(feature)}</h1><p>' + won(total(2, 3)) + '</p>';
`;

export const testOf = (feature) => `import assert from 'node:assert';
import { total } from '../features/${feature}.js';

assert.strictEqual(total(4, 5), 20, 'The total of ${feature} is wrong');
`;

export const MILESTONE = `# Shop

## Phase 1: Pages

- [ ] **Products: list and detail**
  - Files: \`features/products.js\`
  - [ ] Write the page
  - [ ] Test it
- [ ] **Cart**
  - [ ] Write the page
  - [ ] Test it
- [ ] **Orders**
  - Files: \`features/orders.js\`
  - Verify: \`npm test\`
`;
