import { PAGE_LOAD_MS } from '../browser/compare/view.ts';
import { type Request, visitPages } from '../browser/pages/visit.ts';
import { type JobContext, withScratch } from './context.ts';

/** Visits pages of a running app, within the run's limits. */
export function visitIn(context: JobContext, chromium: string, url: string, pages: Request['pages']) {
  const { run, signal } = context;
  const pageMs = run.settings.limits.pageMs ?? PAGE_LOAD_MS;
  return withScratch(context, (scratch) => visitPages(url, pages, { scratch, chromium, pageMs, signal }));
}
