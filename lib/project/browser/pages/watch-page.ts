import { setTimeout as sleep } from 'node:timers/promises';
import type { Page, Request } from '@playwright/test';
import { namesRecord, pathOf } from './addresses.ts';
import type { PageFlaw } from './flaws.ts';

const QUIET_MS = 150;
/** A page that polls is never quiet. */
const LONGEST_WAIT_MS = 3000;
/** An app asks who is signed in, and is told that nobody is. */
const NOT_SIGNED_IN = [401, 403];

/** An outside service may fail only because this machine is offline. */
const isOwn = (request: Request) => ['127.0.0.1', '[::1]', 'localhost'].includes(new URL(request.url()).hostname);

/** Notes what a page throws, logs and fails to fetch. Broken images are found in the page itself. */
export function watchPage(page: Page, path: string) {
  const flaws: PageFlaw[] = [];
  const logged: string[] = [];
  const [open, unreached] = [new Set<Request>(), new Set<string>()];
  let lastAt = Date.now();
  const counts = (request: Request) =>
    isOwn(request) &&
    !request.url().endsWith('/favicon.ico') &&
    !(request.isNavigationRequest() && request.frame() === page.mainFrame());
  const failed = (request: Request, how: string | number) =>
    counts(request) && flaws.push({ kind: 'request', detail: `${request.method()} ${pathOf(request.url())} → ${how}` });
  const settled = (request: Request) => {
    open.delete(request);
    lastAt = Date.now();
  };

  page.on('pageerror', (error) => flaws.push({ kind: 'error', detail: String(error) }));
  page.on('console', (line) => line.type() === 'error' && logged.push(line.text()));
  page.on('request', (request) => request.resourceType() !== 'eventsource' && open.add(request));
  page.on('requestfinished', settled);
  page.on('requestfailed', (request) => {
    settled(request);
    const why = request.failure()?.errorText ?? '';
    if (why === 'net::ERR_ABORTED') return;
    failed(request, why);
    if (!isOwn(request) && ['stylesheet', 'script'].includes(request.resourceType()))
      unreached.add(new URL(request.url()).hostname);
  });
  page.on('response', (response) => {
    const [request, status] = [response.request(), response.status()];
    const isGone = status === 404 && namesRecord(path) && ['fetch', 'xhr'].includes(request.resourceType());
    if (status >= 400 && !NOT_SIGNED_IN.includes(status) && !isGone) failed(request, status);
  });

  return {
    flaws,
    logged,
    /** Other hosts whose styles or scripts did not load. */
    unreached,
    async quiet(): Promise<void> {
      const until = Date.now() + LONGEST_WAIT_MS;
      while (Date.now() < until && (open.size > 0 || Date.now() - lastAt < QUIET_MS)) await sleep(25);
    },
  };
}
