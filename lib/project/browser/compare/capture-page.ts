import type { Browser, Page, Response } from '@playwright/test';
import { say } from '../../../core/messages/index.ts';
import type { Message } from '../../../core/messages/message.ts';
import { messageOf, Problem } from '../../../core/messages/problem.ts';
import type { Capture, Size } from './comparison.ts';
import { readElements } from './read-elements.ts';
import { MAX_PIXELS } from './view.ts';

/** A page that keeps a connection open is never idle, so this wait is short and may run out. */
const IDLE_MS = 2000;
const STILL_TRIES = 5;
const MAX_CONTEXT_LENGTH = 200_000;

export interface Shot {
  url: string;
  viewport: Size;
  scale: number;
  /** The size to cut the picture to. Without it, the whole page is taken. */
  clip?: Size;
  selector?: string;
  timeoutMs: number;
}

async function open(page: Page, { url, timeoutMs }: Shot): Promise<void> {
  const refuse = (cause: Message) => new Problem(422, 'page_unavailable', cause);
  let answer: Response | undefined;
  // Chromium fails a navigation whose error has an empty body, so the answer is taken as it arrives.
  page.on('response', (response) => {
    if (response.request().isNavigationRequest() && response.frame() === page.mainFrame()) answer = response;
  });
  const failure = await page.goto(url, { timeout: timeoutMs }).then(
    () => null,
    (error: Error) => error,
  );
  if (answer && answer.status() >= 400) throw refuse(say.browser.badStatus({ url, status: answer.status() }));
  // A browser would show it centred on a page of its own.
  if (answer?.headers()['content-type']?.startsWith('image/')) throw refuse(say.browser.imageNotPage({ url }));
  if (failure?.name === 'TimeoutError') throw refuse(say.browser.loadTimedOut({ url, seconds: timeoutMs / 1000 }));
  if (failure)
    throw refuse(
      say.browser.notOpened({
        url,
        error: /net::\w+/.exec(failure.message)?.[0] ?? failure.message.split('\n')[0] ?? '',
      }),
    );

  await page.waitForLoadState('networkidle', { timeout: IDLE_MS }).catch(() => {});
  await page.evaluate(async (patience) => {
    for (const image of document.images) image.loading = 'eager';
    const ready = Promise.allSettled([document.fonts.ready, ...[...document.images].map((image) => image.decode())]);
    await Promise.race([ready, new Promise((resolve) => setTimeout(resolve, patience))]);
    // For good, not only during the screenshot: the elements are read afterwards.
    for (const animation of document.getAnimations()) {
      if (animation.effect?.getComputedTiming().endTime === Infinity) animation.cancel();
      else animation.finish();
    }
  }, timeoutMs);
}

async function areaOf(page: Page, { url, selector, clip, viewport, scale, timeoutMs }: Shot) {
  const root = page.locator(selector ? `css=${selector}` : ':root').first();
  const limit = ({ width, height }: Size) => ({
    width,
    height: Math.min(height, Math.floor(MAX_PIXELS / width / scale ** 2)),
  });
  if (!selector) {
    const whole = await root.evaluate(({ scrollHeight }) => scrollHeight);
    return { root, area: { x: 0, y: 0, ...limit(clip ?? { ...viewport, height: Math.max(viewport.height, whole) }) } };
  }
  const box = await root
    .waitFor({ timeout: Math.min(timeoutMs, 3000) })
    .then(() => root.boundingBox())
    .catch(() => null);
  if (!box) throw new Problem(422, 'no_such_element', say.browser.noMatch({ url, selector }));
  return { root, area: { x: box.x, y: box.y, ...limit(box) } };
}

/** One page always gives the same picture: fonts and images are loaded, animations are off, and it has come to rest. */
export async function capturePage(browser: Browser, shot: Shot): Promise<Capture> {
  const { viewport, scale, timeoutMs } = shot;
  const page = await browser.newPage({
    viewport,
    deviceScaleFactor: scale,
    reducedMotion: 'reduce',
    colorScheme: 'light',
  });
  page.setDefaultTimeout(timeoutMs);
  // A script that never returns would hold every later call for ever.
  const watchdog = setTimeout(
    () =>
      page
        .context()
        .close()
        .catch(() => {}),
    3 * timeoutMs,
  );
  try {
    await open(page, shot);
    const { root, area } = await areaOf(page, shot);
    const take = () => page.screenshot({ fullPage: true, clip: area, animations: 'disabled', caret: 'hide' });
    let [earlier, png] = [await take(), await take()];
    for (let tries = 0; tries < STILL_TRIES && !png.equals(earlier); tries += 1) [earlier, png] = [png, await take()];
    const html = await root.evaluate(({ outerHTML }) => outerHTML);
    return {
      png,
      scale,
      viewport,
      elements: await root.evaluate(readElements, area),
      context: html.slice(0, MAX_CONTEXT_LENGTH),
    };
  } catch (error) {
    if (error instanceof Problem) throw error;
    throw new Problem(
      422,
      'page_unavailable',
      say.browser.notCaptured({ url: shot.url, cause: messageOf(error).split('\n')[0] ?? '' }),
    );
  } finally {
    clearTimeout(watchdog);
    await page.context().close();
  }
}
