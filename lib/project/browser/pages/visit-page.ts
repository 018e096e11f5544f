import type { BrowserContext, Page, Response } from '@playwright/test';
import { goOnline } from '../specs/observer.ts';
import { pathOf } from './addresses.ts';
import { violationsOn } from './axe.ts';
import type { PageFlaw } from './flaws.ts';
import { describeViolation, fewFlaws } from './flaws.ts';
import { brokenImages, isPlain, safeLinks, strayText, tooWide } from './read-page.ts';
import { watchPage } from './watch-page.ts';

export const SCREENS = { desktop: { width: 1280, height: 800 }, phone: { width: 390, height: 844 } };
export type Screen = keyof typeof SCREENS;

const TALLEST = 4000;
const IMAGE_MS = 3000;

export interface Visit {
  path: string;
  /** Where it ended, after any redirect. */
  endedAt: string;
  /** Null if nothing answered. */
  status: number | null;
  flaws: PageFlaw[];
  /** What follows is missing for an error, and for an answer that is no page. */
  tree?: string;
  logged?: string[];
  links?: string[];
  /** PNG files, in base 64. */
  pictures?: Record<Screen, string>;
}

export const flawsOf = (kind: PageFlaw['kind'], details: string[]): PageFlaw[] =>
  fewFlaws([...new Set(details)].map((detail) => ({ kind, detail })));

async function picture(page: Page, screen: Screen): Promise<string> {
  const clip = { x: 0, y: 0, width: SCREENS[screen].width, height: TALLEST };
  return (await page.screenshot({ fullPage: true, clip, animations: 'disabled', caret: 'hide' })).toString('base64');
}

/** Opens one page, and looks at it at both widths. Whether its links lead anywhere is left to the caller. */
export async function visitPage(context: BrowserContext, url: string, path: string, onlyText = false): Promise<Visit> {
  const page = await context.newPage();
  await goOnline(page);
  const watch = watchPage(page, path);
  let answer: Response | undefined;
  // Chromium fails a navigation whose error has an empty body, so the answer is taken as it arrives.
  page.on('response', (response) => {
    if (response.request().isNavigationRequest() && response.frame() === page.mainFrame()) answer = response;
  });
  const failure = await page.goto(url + path, { waitUntil: 'domcontentloaded' }).then(
    () => null,
    (error: Error) => error,
  );
  const status = answer?.status() ?? null;
  const visit = { path, endedAt: answer ? pathOf(answer.url()) : path, status, flaws: [] };
  if (status && status >= 500) return { ...visit, flaws: flawsOf('load', [`HTTP ${status}`]) };
  if (status && (status >= 400 || !answer?.headers()['content-type']?.includes('html'))) return visit;
  if (failure) throw failure;

  await watch.quiet();
  if (onlyText) return { ...visit, tree: await page.locator('body').ariaSnapshot() };
  const images = (await page.evaluate(brokenImages, IMAGE_MS)).map(pathOf);
  const desktop = await picture(page, 'desktop');
  const tree = await page.locator('body').ariaSnapshot();
  const [stray, links, wide] = [
    await page.evaluate(strayText),
    await page.evaluate(safeLinks),
    await page.evaluate(tooWide),
  ];
  const findings = (await violationsOn(page)).map(describeViolation);
  await page.setViewportSize(SCREENS.phone);
  const phone = await picture(page, 'phone');
  const width = wide ?? (await page.evaluate(tooWide));
  const seen = (kind: PageFlaw['kind']) => watch.flaws.flatMap((one) => (one.kind === kind ? one.detail : []));
  const flaws = [
    ...flawsOf('error', seen('error')),
    ...flawsOf(
      'request',
      seen('request').filter((detail) => !images.some((image) => detail.includes(` ${image} `))),
    ),
    ...flawsOf('image', images),
    ...flawsOf('text', stray),
    ...flawsOf('width', width ? [width] : []),
    ...flawsOf('plain', (await page.evaluate(isPlain)) ? [''] : []),
    ...flawsOf('axe', findings),
  ];
  const logged = flawsOf('error', watch.logged).map(({ detail }) => detail);
  return { ...visit, endedAt: pathOf(page.url()), flaws, tree, logged, links, pictures: { desktop, phone } };
}
