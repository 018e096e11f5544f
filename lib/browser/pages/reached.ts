import type { TestOutcome } from '../specs/playwright.ts';
import { pathOf, shapeOf } from './addresses.ts';
import type { Request } from './visit.ts';

export const MOST_PAGES = 30;

/**
 * One address for each page of the app that the tests reached, in that order. A test may end signed out, so each page
 * gets the fullest session that any of its visitors ended with.
 */
export function pagesReached(tests: TestOutcome[], url: string): Request['pages'] {
  const best = new Map<string, Request['pages'][number] & { weight: number }>();
  for (const { urls, session } of tests.flatMap(({ tries }) => tries.at(-1)?.observed?.trails ?? [])) {
    const weight = JSON.stringify(session ?? '').length;
    for (const path of urls.filter((one) => one.startsWith(`${new URL(url).origin}/`)).map(pathOf)) {
      const known = best.get(shapeOf(path));
      const isBetter = !known || weight > known.weight || (weight === known.weight && path.length < known.path.length);
      if (isBetter) best.set(shapeOf(path), { path, session, weight });
    }
  }
  return [...best.values()].slice(0, MOST_PAGES).map(({ path, session }) => ({ path, session }));
}
