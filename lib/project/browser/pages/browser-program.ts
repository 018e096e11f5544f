// What the programs that show a user's app to a browser have in common. Each does one request and exits.

import { writeFile } from 'node:fs/promises';
import { json } from 'node:stream/consumers';
import { type BrowserContext, chromium } from '@playwright/test';
import type { Launch, Session } from './visit.ts';
import { SCREENS } from './visit-page.ts';

/** `pages` says how many pages' time the use may take. */
export type WithSession = <T>(
  session: Session | undefined,
  pages: number,
  use: (context: BrowserContext) => Promise<T>,
) => Promise<T>;

export async function answerRequest<Request>(
  work: (request: Request & Launch, withSession: WithSession) => Promise<unknown>,
) {
  const request = (await json(process.stdin)) as Request & Launch;
  const { launch, pageMs, answerFile } = request;
  const browser = await chromium.launch(launch);
  const withSession: WithSession = async (storageState, pages, use) => {
    const context = await browser.newContext({ viewport: SCREENS.desktop, reducedMotion: 'reduce', storageState });
    context.setDefaultTimeout(pageMs);
    // A script that never returns would hold every later call for ever.
    const watchdog = setTimeout(() => context.close({ reason: 'The page stopped answering.' }), (pages + 2) * pageMs);
    return use(context).finally(() => {
      clearTimeout(watchdog);
      return context.close();
    });
  };
  await writeFile(answerFile, JSON.stringify(await work(request, withSession)));
  await browser.close();
}
