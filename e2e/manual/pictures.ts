// Takes the manual's pictures. The app is the starter's, and all other work is a script's.

import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../lib/system/machine/installation.ts';
import { openPage, sees, visit } from '../support/browser.ts';
import { ownFleet, server, worker } from '../support/fleet/fleet.ts';
import { TOOL, toolScript } from '../support/projects.ts';
import { commitAll } from '../support/repositories.ts';
import { git, never, tempDir, writeFiles } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';
import { ownZeus } from '../support/zeus.ts';

async function opened(zeus, path, height) {
  const page = await openPage({ viewport: { width: 1280, height } });
  await visit(page, zeus, path);
  return page;
}

async function save(page, name) {
  await page.waitForFunction(() => [...document.images].every((image) => image.complete || image.y > innerHeight));
  await sharp(await page.screenshot())
    .png({ palette: true })
    .toFile(join(PACKAGE_ROOT, 'docs/images', `${name}.png`));
}

const TESTS = `const assert = require('node:assert');
const { test } = require('node:test');
const { total } = require('../src/cart.js');

test('adds the items up', () => {
  assert.equal(total([{ price: 50, count: 2 }]), 100);
});
`;

const COUPON = {
  'src/cart.js': `exports.total = (items, coupon) => {
  const sum = items.reduce((all, { price, count }) => all + price * count, 0);
  if (!coupon) return sum;
  if (coupon.isExpired) {
    throw new Error('The coupon has expired.');
  }
  return sum * (1 - coupon.percent / 100);
};
`,
  'test/cart.test.js': `${TESTS}
test('takes a coupon off the total', () => {
  assert.equal(total([{ price: 50, count: 2 }], { percent: 10 }), 90);
});
`,
};

function shop() {
  const dir = writeFiles(join(tempDir(), 'shop'), {
    'zeus.config.json': { check: 'node --test' },
    'src/cart.js': `exports.total = (items) => {
  const sum = items.reduce((all, { price, count }) => all + price * count, 0);
  return sum;
};
`,
    'test/cart.test.js': TESTS,
    'milestone.md': `## Phase 1: Checkout

- [ ] Take coupons off the total
  - File: \`src/cart.js\`
- [ ] Work out the shipping
  - File: \`src/shipping.js\`
- [ ] Print a receipt (depends on 1-2)
  - File: \`src/receipt.js\`
`,
  });
  git(dir, 'init', '--quiet', '--initial-branch=main');
  return commitAll(dir);
}

test('the first screen, a finished build run and its evidence', async () => {
  const zeus = await (await ownZeus()).serve();
  const description = 'A blog with posts, comments, tags and search';
  const first = await opened(zeus, '/', 720);
  await first.getByRole('textbox').first().fill(description);
  await sees(first.getByText('comments', { exact: true })).toBeVisible();
  await save(first, 'start');

  const run = await zeus.build({ description, agent: 'starter', dir: join(tempDir(), 'blog') });
  expect(run.result).toBe('SUCCESS');
  const page = await opened(zeus, `/runs/${run.id}`, 1100);
  await sees(page.getByRole('heading', { name: 'Pages' })).toBeVisible();
  await save(page, 'run');
  await page.setViewportSize({ width: 1280, height: 560 });
  await page.getByRole('heading', { name: 'What was asked for' }).evaluate((heading) => {
    heading.scrollIntoView();
    scrollBy(0, -16);
  });
  await save(page, 'evidence');
});

test('a review, and a task of a run that is at work', async () => {
  const description = 'A coupon takes its percentage off the total';
  const agent = scriptedAgent({
    implementer: ({ task, write }) => (task === '1-2' ? never() : write(COUPON)),
    reviewer: ({ verdict }) =>
      verdict({
        findings: [
          { severity: 'minor', file: 'src/cart.js', line: 7, issue: 'The total is not rounded to whole cents.' },
        ],
      }),
  });
  const zeus = await (await ownZeus(agent.env)).serve();
  const run = await zeus.build({ kind: 'change', dir: shop(), description });
  expect(run.result).toBe('SUCCESS');
  const review = await opened(zeus, `/runs/${run.id}`, 1130);
  await review.getByText('coupon.percent / 100').click();
  await sees(review.getByText('Without the change, it fails').first()).toBeAttached();
  await save(review, 'review');

  const { id } = await zeus.start({ kind: 'milestone', dir: shop(), yes: true });
  await zeus.until(id, ({ tasks }) => tasks[0]?.status === 'completed');
  const page = await opened(zeus, `/runs/${id}`, 800);
  await page.locator('[data-task="1-1"]').click();
  await page.getByRole('tab', { name: 'Diff' }).click();
  await page.getByText('coupon.percent / 100').hover();
  await page.getByRole('button', { name: 'Comment on line 7 of src/cart.js' }).click();
  await page.keyboard.type('Round this to whole cents.');
  await save(page, 'task');
});

test('a fleet', async () => {
  const fleet = await ownFleet(
    server('east', '--slots', '0'),
    worker('worker-1', '--slots', '2'),
    worker('worker-2', '--slots', '1'),
  );
  const tasks = { '01-reader': {}, '02-counter': {}, '03-options': {}, '04-output': {} };
  const agent = scriptedAgent(toolScript(tasks, { implementer: never }));
  await fleet.east.start({ description: TOOL, review: false, ...agent.request });
  await expect.poll(() => agent.turns('implementer')).toHaveLength(3);
  const page = await opened(fleet.east, '/fleet', 760);
  await sees(page.getByText('No slot is free')).toBeVisible();
  await save(page, 'fleet');
});
