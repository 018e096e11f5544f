import { english } from '../../../core/messages/index.ts';
import type { Message } from '../../../core/messages/message.ts';
import { withApp } from '../../../project/apps/with-app.ts';
import type { Visit } from '../../../project/browser/pages/visit-page.ts';
import { visitSignedIn } from '../../../shared/jobs/browsing.ts';
import { appContext } from '../../../shared/jobs/context.ts';
import type { Page } from '../schema.ts';
import type { BuildContext } from '../state.ts';

/** As where two addresses lead to one page, or a page has no data to show. */
const addsNothing = (visit: Visit, earlier: Visit) =>
  visit.tree === earlier.tree &&
  (visit.tree !== undefined || visit.endedAt === earlier.endedAt) &&
  visit.flaws.every(({ kind, detail }) => earlier.flaws.some((one) => one.kind === kind && one.detail === detail));

/** The pages once more, with the user's own seed and as their test user. The specs make their own data, and get neither. */
export async function visitSeeded(
  context: BuildContext,
  chromium: string,
  commit: string,
  paths: string[],
): Promise<Visit[]> {
  const { seed, signIn } = context.run.config ?? {};
  if ((!seed && !signIn) || paths.length === 0) return [];
  function unseen(cause: Message): Visit[] {
    return [{ path: '/', endedAt: '/', status: null, flaws: [{ kind: 'load', detail: english(cause) }] }];
  }
  return withApp(
    { ...appContext(context), seed },
    commit,
    async (app) => {
      const { refusal, visits } = await visitSignedIn(context, chromium, app, signIn, paths);
      return refusal ? unseen(refusal) : visits;
    },
    ({ cause }) => unseen(cause),
  );
}

/** Saves the screenshots of each distinct view. A page that is gone, such as a deleted record's, is left out. */
export async function keepPages({ artifacts, run }: BuildContext, withData: Visit[], empty: Visit[]): Promise<Page[]> {
  const all = [...withData, ...empty].filter(({ pictures, flaws }) => pictures || flaws.length > 0);
  const views = all.filter((visit, index) => !all.slice(0, index).some((earlier) => addsNothing(visit, earlier)));
  return Promise.all(
    views.map(async (visit, index) => {
      async function save(screen: 'desktop' | 'phone') {
        if (!visit.pictures) return null;
        const name = `page-${index + 1}-${screen}-${run.tests.runs ?? 0}.png`;
        await artifacts.save(name, 'image/png', Buffer.from(visit.pictures[screen], 'base64'));
        return name;
      }
      const [path, isEmpty] = [visit.endedAt.slice(0, 300), empty.includes(visit)];
      return { path, isEmpty, flaws: visit.flaws, desktop: await save('desktop'), phone: await save('phone') };
    }),
  );
}
