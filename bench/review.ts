// How smoothly the review page scrolls with a diff of 5,000 lines, each with its mark.

import { chromium } from '@playwright/test';
import { CHROMIUM_ARGS, requireChromium } from '../lib/project/browser/chromium.ts';
import { printScrolling } from './support/frames.ts';
import { committed } from './support/repositories.ts';
import { numbered, writeFiles } from './support/runs.ts';
import { withZeus } from './support/zeus.ts';

const LINES = 5000;
const SHAPES = { 'one file': 1, 'fifty files': 50 };

const moduleOf = (lines: number) =>
  numbered(lines / 5, 'price')
    .map(
      (name, index) => `exports.${name} = (items, rate = ${index}) => {
  const total = items.reduce((sum, { price, count }) => sum + price * count, 0);
  if (total < 0) throw new RangeError('A total of ' + total + ' is below zero');
  return Math.round(total * (1 + rate / 100));
};
`,
    )
    .join('');

const browser = await chromium.launch({ executablePath: await requireChromium(), args: CHROMIUM_ARGS });
await withZeus(async (zeus) => {
  const page = await browser.newPage({ reducedMotion: 'reduce' });
  page.setDefaultTimeout(120_000);
  await page.goto(zeus.link.href);
  for (const [shape, count] of Object.entries(SHAPES)) {
    const dir = committed(writeFiles({ 'zeus.config.json': '{"check": "true"}' }));
    writeFiles(Object.fromEntries(numbered(count).map((name) => [`src/${name}.js`, moduleOf(LINES / count)])), dir);
    const { id } = await (
      await page.request.post(`${zeus.link.origin}/api/runs`, { data: { kind: 'verify', dir } })
    ).json();
    await page.goto(`${zeus.link.origin}/runs/${id}`);
    const lastLine = page.locator('[data-line]').nth(LINES - 1);
    await lastLine.waitFor();
    const began = performance.now();
    await page.reload();
    await lastLine.waitFor();
    console.log(`${shape}: it opens in ${((performance.now() - began) / 1000).toFixed(1)} s`);
    for (const step of [60, 600]) await printScrolling(`${shape}, ${step} px a frame`, page.locator('html'), step);
  }
}).finally(() => browser.close());
