import { say } from '../../core/messages/index.ts';
import type { Message } from '../../core/messages/message.ts';

const MOST_REDIRECTS = 5;

/** Follows redirects within the app. Null where it leads to another site, as for a sign-in there. */
async function answerAt(url: URL, signal: AbortSignal, redirects = 0): Promise<Response | null> {
  const response = await fetch(url, { redirect: 'manual', headers: { accept: 'text/html,*/*' }, signal });
  await response.body?.cancel();
  const location = response.status >= 300 && response.status < 400 && response.headers.get('location');
  if (!location) return response;
  const next = new URL(location, url);
  return next.origin === url.origin && redirects < MOST_REDIRECTS ? answerAt(next, signal, redirects + 1) : null;
}

/** What is wrong with a running app's answer at `/`. An API may have only a 404 there. */
export async function frontPageFault(url: string, wantsPage: boolean, waitMs: number): Promise<Message | null> {
  const response = await answerAt(new URL(url), AbortSignal.timeout(waitMs)).catch(() => undefined);
  if (response === undefined) return say.check.rootSilent;
  if (!response || response.status === 401) return null;
  const { ok, status, headers } = response;
  if (status >= 500) return say.check.rootFails({ status });
  return wantsPage && !(ok && headers.get('content-type')?.includes('html')) ? say.check.rootIsNoPage : null;
}
