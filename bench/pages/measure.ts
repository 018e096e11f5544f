import { chromium as launcher } from '@playwright/test';
import { PAGE_LOAD_MS } from '../../lib/core/rules/limits.ts';
import { serveWhile } from '../../lib/project/apps/static-site.ts';
import { CHROMIUM_ARGS, requireChromium } from '../../lib/project/browser/chromium.ts';
import { visitPages } from '../../lib/project/browser/pages/visit.ts';
import { withTempFolder } from '../../lib/system/machine/temp-folder.ts';
import { appOf } from './app.ts';
import { CASES } from './cases.ts';

/** Every app's one scenario: an expense is added, and is then in the list. It throws for an app that fails it. */
async function playScenario(executablePath: string, urls: string[]): Promise<void> {
  const browser = await launcher.launch({ executablePath, args: CHROMIUM_ARGS });
  try {
    const page = await browser.newPage();
    for (const url of urls) {
      await page.goto(url);
      await page.waitForFunction(() => document.forms[0]?.onsubmit);
      await page.getByLabel('Amount').fill('12');
      await page.getByLabel('What').fill('Lunch');
      await page.keyboard.press('Enter');
      await page.getByRole('listitem').filter({ hasText: 'Lunch' }).waitFor();
    }
  } finally {
    await browser.close();
  }
}

/** The kinds of flaw that Zeus finds in each app and in its twin, and the time of the visit, browser start included. */
export async function measurePages() {
  const chromium = await requireChromium();
  const apps = new Map(
    CASES.flatMap(([name, , flawed, sound]) => [
      [`/${name}/`, appOf(flawed)] as const,
      [`/${name}-twin/`, appOf(sound)],
    ]),
  );
  const answer = (request: Request) => {
    const [, root = '', path = ''] = /^(\/[^/]*\/)(.*)/.exec(new URL(request.url).pathname) ?? [];
    return apps.get(root)?.(path, request) ?? new Response(null, { status: 404 });
  };
  return serveWhile(answer, async (url) => {
    const pages = [...apps.keys()].map((path) => ({ path }));
    await playScenario(
      chromium,
      pages.map(({ path }) => new URL(path, url).href),
    );
    const startedAt = performance.now();
    const visits = await withTempFolder('pages', (scratch) =>
      visitPages(url, pages, { scratch, chromium, pageMs: PAGE_LOAD_MS }),
    );
    const foundIn = (name: string) => [
      ...new Set(visits.find(({ path }) => path === `/${name}/`)?.flaws.map(({ kind }) => kind)),
    ];
    return {
      msPerPage: (performance.now() - startedAt) / pages.length,
      rows: CASES.map(([name, kind]) => ({ name, kind, found: foundIn(name), inTwin: foundIn(`${name}-twin`) })),
    };
  });
}
