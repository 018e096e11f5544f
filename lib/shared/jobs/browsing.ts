import type { Message } from '../../core/messages/message.ts';
import { stepsOf } from '../../core/rules/page-steps.ts';
import type { App } from '../../project/apps/with-app.ts';
import { playScenarios } from '../../project/browser/pages/play.ts';
import { type Place, type Request, visitPages } from '../../project/browser/pages/visit.ts';
import type { Visit } from '../../project/browser/pages/visit-page.ts';
import { type JobContext, withScratch } from './context.ts';

function withPlace<T>(context: JobContext, chromium: string, { sandbox }: App, use: (place: Place) => Promise<T>) {
  const { run, signal } = context;
  return withScratch(context, (scratch) =>
    use({ scratch, chromium, pageMs: run.settings.limits.pageMs, signal, sandbox }),
  );
}

/** Visits pages of a running app, within the run's limits. */
export const visitIn = (context: JobContext, chromium: string, app: App, pages: Request['pages']) =>
  withPlace(context, chromium, app, (place) => visitPages(app.url, pages, place));

/** Each script is the lines of its steps. */
export const playIn = (
  context: JobContext,
  chromium: string,
  app: App,
  signIn: string[] | undefined,
  scenarios: string[][],
) =>
  withPlace(context, chromium, app, (place) =>
    playScenarios(app.url, { signIn: stepsOf(signIn), scenarios: scenarios.map(stepsOf) }, place),
  );

/** As the test user, if there is one. */
export async function visitSignedIn(
  context: JobContext,
  chromium: string,
  app: App,
  signIn: string[] | undefined,
  paths: string[],
): Promise<{ refusal: Message | null; visits: Visit[] }> {
  const { refusal = null, session } = signIn ? await playIn(context, chromium, app, signIn, []) : {};
  const pages = paths.map((path) => ({ path, session }));
  return { refusal, visits: refusal ? [] : await visitIn(context, chromium, app, pages) };
}
