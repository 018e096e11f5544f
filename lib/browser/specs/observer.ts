// Runs in Playwright's workers, as part of the `@playwright/test` that specs import. It is copied there alone, so it
// imports only types. It notes what the app does during a test, and what the test does to fake the app.
import type { APIRequestContext, BrowserContext, test as baseTest, Page, Route } from '@playwright/test';

export interface Observed {
  /** Uncaught errors in a page, and responses with a 5xx status. */
  faults: string[];
  /** What the request client asked, and the status that it got. */
  requests: string[];
  /** Each is a name that `scenarios.ts` has words for, and maybe a path. */
  fakes: string[];
}

const MOST_KEPT = 20;
const REWRITES_PAGE =
  /\b(?:fetch|XMLHttpRequest|innerHTML|outerHTML|innerText|textContent) *\+?=(?![=>])|document\.write|insertAdjacent|\.(?:appendChild|replaceChildren)\(/;

let seen: Observed = { faults: [], requests: [], fakes: [] };

function note(list: keyof Observed, text: string): void {
  if (seen[list].length < MOST_KEPT && (list === 'requests' || !seen[list].includes(text)))
    seen[list].push(text.slice(0, 500));
}

/** The app's own addresses are all on loopback. An outside service may be simulated. */
function ownPath(url: string): string | null {
  const { hostname, pathname, search } = new URL(url);
  return ['127.0.0.1', '[::1]', 'localhost'].includes(hostname) ? pathname + search : null;
}

function noteStatus(method: string, url: string, status: number): void {
  if (status >= 500 && ownPath(url)) note('faults', `${method} ${ownPath(url)} answered ${status}`);
}

type Method = (...args: never[]) => unknown;

/** Calls `listen` with the arguments and the result of each call of a method. */
function spy<K extends string, T extends Record<K, Method>>(
  target: T,
  name: K,
  listen: (args: Parameters<T[K]>, result: Awaited<ReturnType<T[K]>>) => unknown,
): void {
  const original = target[name].bind(target);
  const wrapped = async (...args: Parameters<T[K]>) => {
    const result = (await original(...args)) as Awaited<ReturnType<T[K]>>;
    await listen(args, result);
    return result;
  };
  Object.assign(target, { [name]: wrapped });
}

function watchRequests(client: APIRequestContext): void {
  spy(client, 'fetch', ([, { method = 'GET' } = {}], response) => {
    note('requests', `${method} ${ownPath(response.url()) ?? response.url()} → ${response.status()}`);
    noteStatus(method, response.url(), response.status());
  });
}

/** A simulated outage is no fake: it can't make a broken feature look as if it worked. */
function watchRoute(route: Route): Promise<void> {
  const path = ownPath(route.request().url());
  const { fulfill } = route;
  route.fulfill = (options) => {
    if (path && (options?.status ?? 200) < 500) note('fakes', `answers ${path}`);
    return fulfill.call(route, options);
  };
  spy(route, 'continue', ([{ url } = {}]) => path && url && note('fakes', `diverts ${path}`));
  return route.fallback();
}

function watchScript([script]: unknown[]): void {
  const source = (script as { content?: string }).content ?? String(script);
  if (REWRITES_PAGE.test(source)) note('fakes', 'rewrites');
}

function watchMocks(target: Page | BrowserContext): void {
  const route = target.route.bind(target);
  // The handler that is added last is called first.
  spy(target, 'route', ([url]) => route(url, watchRoute));
  spy(target, 'routeFromHAR', () => note('fakes', 'replays'));
  spy(target, 'routeWebSocket', () => note('fakes', 'intercepts'));
  spy(target, 'addInitScript', watchScript);
}

function watchContext(context: BrowserContext): void {
  watchMocks(context);
  watchRequests(context.request);
  context.on('weberror', (thrown) => note('faults', `Uncaught in the page: ${thrown.error()}`));
  context.on('response', (response) => noteStatus(response.request().method(), response.url(), response.status()));
  context.on('page', (page) => {
    watchMocks(page);
    spy(page, 'setContent', () => note('fakes', 'writes'));
    spy(page, 'evaluate', watchScript);
  });
}

/** Against the stand-in, tests are expected to fail. That spares Playwright a new browser after each. */
export const observe = (base: typeof baseTest, isStandIn: boolean) =>
  base.extend<{ zeus: undefined }>({
    playwright: [
      async ({ playwright }, use) => {
        spy(playwright.request, 'newContext', (_, client) => watchRequests(client));
        await use(playwright);
      },
      { scope: 'worker', box: true },
    ],
    browser: [
      async ({ browser }, use) => {
        spy(browser, 'newContext', (_, context) => watchContext(context));
        await use(browser);
      },
      { scope: 'worker', box: true },
    ],
    zeus: [
      async ({ baseURL: _ }, use, info) => {
        if (isStandIn) info.fail();
        await use(undefined);
        info.attachments.push({
          name: 'zeus',
          contentType: 'application/json',
          body: Buffer.from(JSON.stringify(seen)),
        });
        seen = { faults: [], requests: [], fakes: [] };
      },
      { auto: true, box: true },
    ],
  });
