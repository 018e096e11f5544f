// Where no author has given a scenario: the pages that a change seems to touch, from before and after it.

import { hasLanded } from '../../../core/rules/outcome.ts';
import { accessWith } from '../../../core/rules/pages.ts';
import { isTest } from '../../../project/checks/file-kinds.ts';
import { playBeforeAndAfter } from '../../../shared/jobs/before-and-after.ts';
import { changedPaths, tipOf } from '../../../system/git/git.ts';
import { fromProject } from '../../../system/git/project.ts';
import type { ChangeContext, Pictures } from '../state.ts';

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

export async function picturePages(context: ChangeContext): Promise<Pictures> {
  const { run, pool } = context;
  const after = await tipOf(pool.repo, run.branch);
  const commits = { before: run.base ?? `${after}^`, after };
  const changed = (await changedPaths(pool.repo, commits.before, after)).map((path) => fromProject(pool, path));
  const named = run.tasks.filter(hasLanded).flatMap(({ account }) => account?.pages ?? []);
  const scenarios = pagesOf(named, changed).map((path) => ({ steps: [`open ${path}`] }));
  const access = accessWith(run.config, run.tasks.findLast(hasLanded)?.evidence.declared);
  return {
    pages: scenarios.length > 0 ? await playBeforeAndAfter(context, { commits, access, scenarios }) : [],
    problem: null,
  };
}
