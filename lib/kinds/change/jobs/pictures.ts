// Screenshots of the pages that a change touches, from before and after it.

import { withApp } from '../../../apps/with-app.ts';
import { readBaseline } from '../../../browser/compare/measure.ts';
import { DEFAULT_VIEWPORT, PAGE_LOAD_MS } from '../../../browser/compare/view.ts';
import { isTest } from '../../../checks/exam/changes.ts';
import { changedPaths, tipOf } from '../../../git/git.ts';
import { fromProject } from '../../../git/project.ts';
import { appContext, type JobContext, namedChromium } from '../../../jobs/context.ts';
import type { Message } from '../../../messages/message.ts';
import { Problem } from '../../../messages/problem.ts';
import { changeSays } from '../messages/index.ts';
import type { Pictures } from '../state.ts';

const MOST_PAGES = 4;
const SHOWS = /\.(html?|s?css|sass|less|[jt]sx|vue|svelte|astro|erb|ejs|hbs|pug|njk|jinja2?|twig|jsp|templ)$/i;

/** The address of a page, where its file's path says it. */
function addressOf(path: string): string {
  const [, routed] =
    /(?:^|\/)(?:app|routes)((?:\/[^[]*)?)\/\+?page\.\w+$/.exec(path) ??
    /(?:^|\/)pages(\/[^[_]*)\.\w+$/.exec(path) ??
    [];
  const served = /^(?:(?:public|static|www)\/)?([^/]+\.html?)$/.exec(path)?.[1];
  return (routed?.replace(/\/\([^/]*\)/g, '') ?? `/${served ?? ''}`).replace(/\/?\bindex(\.html?)?$/, '') || '/';
}

/** Those that the agents name, or else those whose files have changed. */
export const pagesOf = (named: string[], changed: string[]) =>
  [
    ...new Set(named.length > 0 ? named : changed.filter((path) => SHOWS.test(path) && !isTest(path)).map(addressOf)),
  ].slice(0, MOST_PAGES);

export async function picturePages(context: JobContext): Promise<Pictures> {
  const { run, pool, artifacts, signal } = context;
  const after = await tipOf(pool.repo, run.branch);
  const commits = { before: run.base ?? `${after}^`, after };
  const changed = (await changedPaths(pool.repo, commits.before, after)).map((path) => fromProject(pool, path));
  const named = run.tasks.flatMap(({ commit, account }) => (commit && account?.pages) || []);
  const pages: Pictures['pages'] = pagesOf(named, changed).map((path) => ({ path, before: null, after: null }));
  const view = {
    viewport: DEFAULT_VIEWPORT,
    chromium: namedChromium(context),
    timeoutMs: run.settings.limits.pageMs ?? PAGE_LOAD_MS,
  };

  async function take(side: keyof typeof commits, url: string): Promise<Message | null> {
    let problem: Message | null = null;
    for (const [index, page] of pages.entries()) {
      try {
        const { png } = await readBaseline({ ...view, baseline: { url: url + page.path } }, signal);
        page[side] = `page-${index + 1}-${side}.png`;
        await artifacts.save(page[side], 'image/png', png);
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        problem ??= error.said;
      }
    }
    return problem;
  }
  const of = (side: keyof typeof commits) =>
    withApp(
      appContext(context),
      commits[side],
      ({ url }) => take(side, url),
      ({ cause }) => changeSays.appDoesNotStart({ cause }),
    );

  if (pages.length === 0) return { pages, problem: null };
  // A page may be new, or have been what was broken. So only the later side has problems.
  await of('before');
  const problem = await of('after');
  return { pages: pages.filter(({ before, after }) => before || after), problem };
}
