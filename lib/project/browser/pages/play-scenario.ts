// Plays the steps of one scenario on a page, and notes all that is compared between the base and the work.

import type { Locator, Page } from '@playwright/test';
import { say } from '../../../core/messages/index.ts';
import type { Message } from '../../../core/messages/message.ts';
import { isExpectation, type PageStep } from '../../../core/rules/page-steps.ts';
import { pathOf } from './addresses.ts';
import { type Violation, violationsOn } from './axe.ts';
import { aboutStep, doStep } from './do-step.ts';
import type { PageFlaw } from './flaws.ts';
import { watchPage } from './watch-page.ts';

/** Once a step has failed, the rest is played only to see whether what they expect is there all the same. */
const AFTER_FAILURE_MS = 1000;
const SETTLE_MS = 1000;

export interface Play {
  endedAt: string;
  /** The first step that failed. */
  failure: Message | null;
  /** Whether a `see` or a `not see` has failed. */
  missesExpectation: boolean;
  flaws: PageFlaw[];
  violations: Violation[];
  unreached: string[];
  /** In base 64: the screen at the end as PNG, and at each step as JPEG. */
  picture: string;
  frames: string[];
}

const OUTLINE = { outline: ['3px solid #f59e0b', '3px solid #f59e0b'], outlineOffset: ['2px', '2px'] };

export async function playScenario(page: Page, steps: PageStep[], url: string, stepMs: number): Promise<Play> {
  const watch = watchPage(page, '');
  const [frames, causes]: [string[], (Message | null)[]] = [[], []];
  let status = 0;
  page.on('response', (response) => {
    const request = response.request();
    if (!request.isNavigationRequest() || response.frame() !== page.mainFrame()) return;
    status = response.status();
    if (status >= 500)
      watch.flaws.push({ kind: 'request', detail: `${request.method()} ${pathOf(request.url())} → ${status}` });
  });
  const frame = async () => void frames.push((await page.screenshot({ type: 'jpeg' })).toString('base64'));

  /** An animation marks the element without a change to the page's own markup. */
  async function onFound(element: Locator): Promise<void> {
    await element.scrollIntoViewIfNeeded({ timeout: SETTLE_MS }).catch(() => {});
    const mark = await element.evaluateHandle((one, style) => one.animate(style, 60_000), OUTLINE);
    await frame();
    await mark.evaluate((animation) => animation.cancel());
  }

  for (const [index, step] of steps.entries()) {
    const timeout = causes.some(Boolean) ? AFTER_FAILURE_MS : stepMs;
    const cause = await doStep(page, step, { url, timeout, onFound });
    await watch.quiet();
    // A page that refuses may be what the next step expects.
    const isRefused = status >= 500 || (status >= 400 && index === steps.length - 1 && step.action === 'open');
    causes.push(isRefused ? say.pages.answers({ status }) : cause);
    if (step.action === 'open') await frame();
  }
  await frame();
  const failed = causes.findIndex(Boolean);
  const [step, cause] = [steps[failed], causes[failed]];
  return {
    endedAt: page.url().startsWith(url) ? pathOf(page.url()) : (steps[0]?.target ?? '/'),
    failure: step && cause ? aboutStep(failed, step, cause) : null,
    missesExpectation: steps.some((one, index) => isExpectation(one) && causes[index]),
    flaws: watch.flaws,
    unreached: [...watch.unreached],
    picture: (await page.screenshot({ animations: 'disabled', caret: 'hide' })).toString('base64'),
    violations: status < 400 && page.url().startsWith(url) ? await violationsOn(page) : [],
    frames,
  };
}
