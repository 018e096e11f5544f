// Signs in, plays the scenarios of one request, and exits. It shows an agent's code to a browser, so it runs confined.

import type { BrowserContext } from '@playwright/test';
import { goOnline } from '../specs/observer.ts';
import { violationsOn } from './axe.ts';
import { answerRequest } from './browser-program.ts';
import { confirmDialogs, signInOn } from './do-step.ts';
import type { PlayRequest, Plays } from './play.ts';
import { playScenario } from './play-scenario.ts';
import { watchPage } from './watch-page.ts';

/** How long an element may take to appear on a page that has loaded. */
const STEP_MS = 5000;

await answerRequest<PlayRequest>(async ({ url, signIn, scenarios, pageMs }, withSession) => {
  const answer: Plays = { refusal: null, plays: [], elsewhere: { flaws: [], violations: [] } };

  /** Each scenario signs in for itself, since an app may keep that in its tab alone. */
  async function signedInPage(context: BrowserContext) {
    const page = await context.newPage();
    await goOnline(page);
    confirmDialogs(page);
    const watch = watchPage(page, '');
    answer.refusal = await signInOn(page, signIn, watch, { url, timeout: pageMs / 3 });
    return { page, watch };
  }

  await withSession(undefined, signIn.length, async (context) => {
    const { page, watch } = await signedInPage(context);
    if (answer.refusal) return;
    answer.session = await context.storageState({ indexedDB: true });
    if (scenarios.length === 0) return;
    if (signIn.length === 0) await page.goto(url).then(watch.quiet, () => {});
    answer.elsewhere = { flaws: watch.flaws, violations: await violationsOn(page).catch(() => []) };
  });
  for (const steps of scenarios) {
    if (answer.refusal) break;
    await withSession(undefined, signIn.length + steps.length, async (context) => {
      const { page } = await signedInPage(context);
      if (!answer.refusal) answer.plays.push(await playScenario(page, steps, url, Math.min(STEP_MS, pageMs)));
    });
  }
  return answer;
});
