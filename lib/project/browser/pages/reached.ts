import { groupBy } from '../../../core/rules/group-by.ts';
import type { TestOutcome } from '../specs/playwright.ts';
import { namesRecord, pathOf, shapeOf } from './addresses.ts';
import type { Request, Session } from './visit.ts';

const MOST_PAGES = 30;

const MOST_USERS = 6;

type Visitor = ReturnType<typeof visitorsOf>[number][number];
type Pages = Request['pages'];

const storedIn = (session?: Session) => [
  ...(session?.cookies ?? []),
  ...(session?.origins ?? []).flatMap(({ localStorage }) => localStorage),
];

/**
 * For each page, in the order in which the tests reached them: its visitors, the one with the most to see first. A test
 * may end signed out, and the one that entered most is likely to have most.
 */
function visitorsOf(tests: TestOutcome[], url: string) {
  const visitors = tests.flatMap(({ tries }) => {
    const { trails = [], entered = [] } = tries.at(-1)?.observed ?? {};
    return trails.flatMap(({ urls, session }) =>
      urls
        .filter((one) => one.startsWith(`${new URL(url).origin}/`))
        .map((one) => ({ path: pathOf(one), session, stored: storedIn(session).length, entered: entered.length })),
    );
  });
  return [...groupBy(visitors, ({ path }) => shapeOf(path)).values()]
    .slice(0, MOST_PAGES)
    .map((all) => all.sort((a, b) => b.stored - a.stored || b.entered - a.entered || a.path.length - b.path.length));
}

/** One address for each page of the app that the tests reached, with the session that has the most to see there. */
export const pagesReached = (tests: TestOutcome[], url: string): Pages =>
  visitorsOf(tests, url).flatMap(([best]) => (best ? { path: best.path, session: best.session } : []));

/**
 * The same where each user has their own data, and no empty app has a user. Each page is read as several of its
 * visitors: the one to whom it shows most has it with data, and the one to whom it shows least has it empty.
 */
export async function pagesByUser(
  tests: TestOutcome[],
  url: string,
  read: (pages: Pages) => Promise<{ tree?: string }[]>,
) {
  const groups = visitorsOf(tests, url).map((all) => {
    const [best] = all;
    const alike = all.filter(({ stored }, index) => index === 0 || (stored > 0 && stored === best?.stored));
    const distinct = [...new Map(alike.map((one) => [one.session, one])).values()];
    return distinct.filter((_, index) => index < MOST_USERS / 2 || index >= distinct.length - MOST_USERS / 2);
  });
  const compared = groups.filter(({ length }) => length > 1).flat();
  const trees = await read(compared.map(({ path, session }) => ({ path, session, onlyText: true })));
  const sizeOf = (one: Visitor) => trees[compared.indexOf(one)]?.tree?.split('\n').length ?? 0;
  const [fullest, barest]: [Pages, Pages] = [[], []];
  for (const group of groups) {
    const [most, ...others] = group.toSorted((a, b) => sizeOf(b) - sizeOf(a));
    const least = others.findLast((one) => sizeOf(one) > 0);
    if (most) fullest.push({ path: most.path, session: most.session });
    if (most && least && sizeOf(least) < sizeOf(most) && !namesRecord(least.path))
      barest.push({ path: least.path, session: least.session });
  }
  return { fullest, barest };
}
