// Visits the pages of one request and exits. It shows an agent's code to a browser, so it runs confined.
import { pathOf, shapeOf } from './addresses.ts';
import { answerRequest } from './browser-program.ts';
import type { Request } from './visit.ts';
import { flawsOf, type Visit, visitPage } from './visit-page.ts';

await answerRequest<Request>(async ({ url, pages }, withSession) => {
  const visits: Visit[] = [];
  for (const { path, session, onlyText } of pages) {
    const unopened = ({ message }: Error): Visit => ({
      ...{ path, endedAt: path, status: null },
      flaws: flawsOf('load', [message.replaceAll(url, '').split('\n')[0] ?? '']),
    });
    const once = () => withSession(session, 1, (context) => visitPage(context, url, path, onlyText)).catch(unopened);
    const first = await once();
    // A development server may drop requests, or reload the page, while it compiles for the first time.
    visits.push(first.flaws.some(({ kind }) => kind === 'load' || kind === 'request') ? await once() : first);
  }

  // Links come last, since following one may change the app all the same. One of each shape stands for the rest.
  const followed = new Set<string>();
  for (const [index, visit] of visits.entries()) {
    const links = (visit.links ?? []).filter((link) => !followed.has(shapeOf(link)) && followed.add(shapeOf(link)));
    if (links.length === 0) continue;
    const dead = await withSession(pages[index]?.session, 1, ({ request }) => {
      const statusOf = (link: string) =>
        request.get(link, { maxRedirects: 0, headers: { accept: 'text/html,*/*' } }).then(
          (response) => response.status(),
          () => 0,
        );
      return Promise.all(
        links.map(async (link) => {
          const status = await statusOf(link);
          return status >= 500 || [404, 405, 410].includes(status) ? [`${pathOf(link)} → ${status}`] : [];
        }),
      );
    });
    visit.flaws.push(...flawsOf('link', dead.flat()));
  }

  return visits;
});
