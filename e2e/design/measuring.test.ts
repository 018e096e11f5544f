import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from '@playwright/test';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { CHROMIUM_ARGS } from '../../lib/project/browser/chromium.ts';
import { captureBaseline, compare } from '../../lib/project/browser/compare/compare.ts';
import { fileOf, SIGN_IN, serverOf, styled } from '../support/designs.ts';
import { CHROMIUM, tempDir } from '../support/sandbox.ts';

let browser = null;
let form = null;
const viewer = (options = {}) => ({ browser: async () => browser, timeoutMs: 60_000, ...options });
const pageOf = (html) => ({ url: pathToFileURL(fileOf('page.html', html)).href });
const against = async (baseline, target, options?) => (await compare(baseline, target, viewer(options))).comparison;
const ratesOf = ({ pixelRate, contentRate, domRate }) => [pixelRate, contentRate, domRate];

async function imageOf(image, name = 'design.png') {
  const path = join(tempDir(), name);
  await image.toFile(path);
  return { image: path };
}

beforeAll(async () => {
  browser = await chromium.launch({ executablePath: CHROMIUM, args: CHROMIUM_ARGS });
  form = await captureBaseline(pageOf(SIGN_IN), viewer());
});
afterAll(() => browser.close());

test('a page with animations, a caret and a late image scores 100 against itself, ten times running', async () => {
  const picture = await sharp({ create: { width: 40, height: 40, channels: 3, background: 'teal' } })
    .png()
    .toBuffer();
  const moving = '@keyframes spin { to { rotate: 1turn } } @keyframes in { from { opacity: 0; translate: 0 90px } }';
  const html = styled(SIGN_IN, `${moving} #title { animation: spin 1.3s infinite } #card { animation: in 30s }`);
  const url = await serverOf((request, response) => {
    if (request.url === '/late.png') return setTimeout(() => response.end(picture), 150);
    response.setHeader('content-type', 'text/html');
    response.end(
      `${html}<script>mail.focus(); onload = () => card.append(Object.assign(new Image(), { src: '/late.png' }))</script>`,
    );
  });
  const baseline = await captureBaseline({ url }, viewer());
  expect(baseline.elements.filter(({ role }) => role === 'img')).toHaveLength(1);
  for (let time = 0; time < 10; time += 1)
    expect(await against(baseline, { url })).toMatchObject({
      pixelRate: 100,
      contentRate: 100,
      domRate: 100,
      regions: [],
      differences: [],
    });
});

test.each(['#fff', '#f3f4f6'])(
  'a blank page scores under 10 on content and DOM, though its pixels match, on %s',
  async (colour) => {
    const css = `<style>body { background: ${colour} }</style>`;
    const { pixelRate, contentRate, domRate } = await against(
      await captureBaseline(pageOf(SIGN_IN + css), viewer()),
      pageOf(`<!doctype html>${css}`),
    );
    expect(pixelRate).toBeGreaterThan(95);
    expect([contentRate < 10, domRate < 10]).toEqual([true, true]);
  },
);

test('wrappers and what is hidden are no difference', async () => {
  const wrapped = SIGN_IN.replace(/<input[^>]*>/g, '<div class="wrap"><div style="background:#fff">$&</div></div>')
    .replace('>Continue<', '><span>Continue</span><')
    .replace(
      '<form',
      '<p hidden>No</p><p style="position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)">Skip</p><main><form',
    );
  expect(ratesOf(await against(form, pageOf(wrapped)))).toEqual([100, 100, 100]);
});

test('in graded mutations, the changed element is among the first three differences, and the first three regions', async () => {
  const css = (id, rule) => [id, styled(SIGN_IN, `#${id} { ${rule} }`)];
  const words = (id, from, to) => [id, SIGN_IN.replace(from, to)];
  const without = (id) => [id, SIGN_IN.replace(new RegExp(`^<\\w+ id="${id}".*\\n`, 'm'), '')];
  const mutations = [
    ...['#2f6df0', '#1d4ed8', '#dc2626'].map((colour) => css('go', `background: ${colour}`)),
    ...['#374151', '#9ca3af'].map((colour) => css('title', `color: ${colour}`)),
    css('mail', 'border-color: #2563eb'),
    words('title', 'Sign in', 'Sign up'),
    words('lead', 'club', 'clubs'),
    words('go', 'Continue', 'Next'),
    words('word-label', '>Password', '>비밀번호'),
    words('mail', 'you@example.com', 'Your address'),
    words('help', 'Forgot your password?', 'Create an account'),
    ...[2, 8, 40].map((by) => css('go', `position: relative; left: ${by}px`)),
    css('help', 'position: relative; top: 6px'),
    css('title', 'position: relative; left: 60px'),
    css('word-label', 'margin-top: 32px'),
    ...['title', 'lead', 'mail-label', 'word', 'go', 'help'].map(without),
  ];
  const found = { differences: 0, regions: 0 };
  for (const [id, html] of mutations) {
    const { differences, regions, domRate } = await against(form, pageOf(html));
    expect(domRate).toBeLessThan(100);
    if (differences.slice(0, 3).some(({ name }) => name === `#${id}`)) found.differences += 1;
    if (regions.slice(0, 3).some(({ element, expected }) => [element?.name, expected?.name].includes(`#${id}`)))
      found.regions += 1;
  }
  expect(mutations).toHaveLength(24);
  expect(found.differences / mutations.length).toBeGreaterThanOrEqual(0.9);
  expect(found.regions / mutations.length).toBeGreaterThanOrEqual(0.9);
});

test('a difference has its expected and actual values, and an element that the design lacks is extra', async () => {
  const html = styled(SIGN_IN, '#go { background: oklch(0.628 0.2577 29.23) }').replace(
    '</form>',
    '</form><b id="ad">Buy</b>',
  );
  const { differences, regions } = await against(form, pageOf(html));
  expect(differences).toMatchObject([
    { kind: 'extra', name: '#ad', text: 'Buy' },
    {
      kind: 'different',
      name: '#go',
      role: 'button',
      changes: [{ property: 'background', expected: '#2563eb', actual: '#ff0000' }],
    },
  ]);
  expect(regions).toMatchObject([
    { x: 480, width: 320, height: 40, element: { name: '#go' } },
    { element: { name: '#ad' } },
  ]);
});

test('a selector compares one element, wherever it stands', async () => {
  const options = { selector: '#card' };
  const card = await captureBaseline(pageOf(SIGN_IN), viewer(options));
  const moved = pageOf(
    styled(SIGN_IN, '#card { margin: 900px 0 0 }').replace(
      '<form',
      '<h2 style="position:absolute;top:0">Other</h2><form',
    ),
  );
  expect(ratesOf(await against(card, moved, options))).toEqual([100, 100, 100]);
  await expect(against(card, moved, { selector: '#none' })).rejects.toThrow('matches the selector #none');
});

test('an exported image is understood at 1×, at 2× with or without a name, compressed, and transparent', async () => {
  const rate = async (image, html = SIGN_IN) => against(await captureBaseline(image, viewer()), pageOf(html));
  expect(await rate(await imageOf(sharp(form.png)))).toMatchObject({
    pixelRate: 100,
    contentRate: 100,
    domRate: null,
    scale: 1,
  });
  const shot = async (viewport) => sharp((await captureBaseline(pageOf(SIGN_IN), viewer({ scale: 2, viewport }))).png);
  expect(await rate(await imageOf(await shot(undefined)))).toMatchObject({ contentRate: 100, scale: 2 });
  // By its width alone this one would be taken for 1×.
  expect(await rate(await imageOf(await shot({ width: 640, height: 700 })))).toMatchObject({
    contentRate: 100,
    scale: 2,
  });
  for (const name of ['design.jpg', 'design.webp'])
    expect((await rate(await imageOf(sharp(form.png), name))).contentRate).toBeGreaterThan(90);

  const tile = { input: { create: { width: 100, height: 50, channels: 4, background: '#ff0000' } }, left: 0, top: 0 };
  const clear = sharp({ create: { width: 400, height: 300, channels: 4, background: '#0000' } }).composite([tile]);
  const dark =
    '<!doctype html><body style="margin:0;background:#123"><div style="width:100px;height:50px;background:red">';
  expect(ratesOf(await rate(await imageOf(clear), dark))).toEqual([100, 100, null]);
});

test('images of different sizes are not stretched, unless one is a 2× export of the other', async () => {
  const plain = (width, height) => imageOf(sharp({ create: { width, height, channels: 3, background: 'navy' } }));
  const between = async (a, b) => against(await captureBaseline(await a, viewer()), await b);
  expect(await between(plain(100, 100), plain(200, 50))).toMatchObject({
    pixelRate: 33.3,
    regions: [{ x: 0, y: 0, width: 200, height: 100, pixels: 10_000 }],
  });
  expect((await between(plain(100, 100), plain(200, 200))).pixelRate).toBe(25);
  expect((await between(plain(800, 600), plain(400, 300))).pixelRate).toBe(100);
});
