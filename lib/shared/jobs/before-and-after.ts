// Plays scenarios in the app as it was and as it is, seeded and signed in, and keeps the pictures.

import { say } from '../../core/messages/index.ts';
import { lines, type Message } from '../../core/messages/message.ts';
import { causeOf, Fault } from '../../core/messages/problem.ts';
import type { NoStart } from '../../core/rules/jobs.ts';
import { stepsOf } from '../../core/rules/page-steps.ts';
import { type AppAccess, type PageScenario, type Played, SIDES, type Side } from '../../core/rules/state/pages.ts';
import { type AppContext, withApp } from '../../project/apps/with-app.ts';
import { findChromium, INSTALL_CHROMIUM } from '../../project/browser/chromium.ts';
import { comparePlays } from '../../project/browser/pages/compare-plays.ts';
import type { Plays } from '../../project/browser/pages/play.ts';
import type { Play } from '../../project/browser/pages/play-scenario.ts';
import { recordingOf } from '../../project/browser/pages/recording.ts';
import { digestOf } from '../../project/checks/stacks/stack.ts';
import { git } from '../../system/git/git.ts';
import { masked } from '../../system/machine/secrets.ts';
import { playIn } from './browsing.ts';
import { appContext, type JobContext, namedChromium } from './context.ts';
import { findJson, saveJson } from './json-artifacts.ts';

const [OUTPUT_QUOTED, MOST_HOSTS] = [1500, 5];

export interface Showing {
  commits: Record<Side, string>;
  access: AppAccess;
  /** One without a title only opens a page. */
  scenarios: (Partial<PageScenario> & Pick<PageScenario, 'steps'>)[];
  worktrees?: AppContext['worktrees'];
}

/** `log` is the end of what the app's servers printed. */
type Outcome = Plays & { log?: string };

const refused = (refusal: Message): Outcome => ({ refusal, plays: [], elsewhere: { flaws: [], violations: [] } });

const aboutNoStart = ({ cause, output }: NoStart) =>
  lines(say.pages.noStart({ cause }), masked(output).trim().slice(-OUTPUT_QUOTED));

async function playOn(
  context: JobContext,
  side: Side,
  { commits, access, scenarios, worktrees }: Showing,
): Promise<Outcome> {
  const chromium = await findChromium(namedChromium(context));
  if (!chromium) return refused(say.browser.noChromium({ command: INSTALL_CHROMIUM }));
  const scripts = scenarios.map(({ steps }) => steps);
  const outcome = await withApp<Outcome>(
    { ...appContext(context), seed: access.seed, worktrees },
    commits[side],
    async (app) => {
      context.announce({ what: 'pages' });
      const plays = await playIn(context, chromium, app, access.signIn, scripts).catch((error) => {
        if (!(error instanceof Fault)) throw error;
        return refused(causeOf(error));
      });
      return { ...plays, log: masked(app.output(OUTPUT_QUOTED)) };
    },
    (noStart) => refused(aboutNoStart(noStart)),
  );
  context.announce(null);
  return outcome;
}

/** Both apps are started in turn, since an app may insist on one port. */
async function playOnBoth(context: JobContext, showing: Showing, digest: string): Promise<Played[]> {
  const { artifacts } = context;
  const outcomes = { before: await playOn(context, 'before', showing), after: await playOn(context, 'after', showing) };
  const onBase = [outcomes.before.elsewhere, ...outcomes.before.plays];

  async function keep(page: Played, name: string, side: Side, { picture, frames }: Play): Promise<void> {
    page[side] = `${name}.png`;
    await artifacts.save(`${name}.png`, 'image/png', Buffer.from(picture, 'base64'));
    if (!page.title || frames.length < 2) return;
    page.recordings = { ...page.recordings, [side]: `${name}.webp` };
    await artifacts.save(`${name}.webp`, 'image/webp', await recordingOf(frames));
  }

  const pages: Played[] = [];
  for (const [index, { title, steps }] of showing.scenarios.entries()) {
    const [before, after] = SIDES.map((side) => outcomes[side].plays[index]);
    const path = (title && after?.endedAt) || (stepsOf(steps)[0]?.target ?? '/');
    const page: Played = { path, title, steps: title ? steps : undefined, before: null, after: null };
    for (const side of SIDES) {
      const { plays, refusal } = outcomes[side];
      const [play, problem] = [plays[index], plays[index] ? plays[index].failure : refusal];
      if (problem) page.problems = { ...page.problems, [side]: problem };
      // A page that was only to be opened, and does not, has nothing to show.
      if (play && (title || !play.failure))
        await keep(page, `page-${digest.slice(0, 8)}-${index + 1}-${side}`, side, play);
    }
    // A path that was guessed may not be there, or no longer.
    const judged = after && (title ? after : { ...after, failure: null });
    if (judged)
      Object.assign(page, comparePlays(before, judged, onBase), { unreached: judged.unreached.slice(0, MOST_HOSTS) });
    // The same seed and the same sign-in work on the base.
    else if (before && outcomes.after.refusal) page.faults = [outcomes.after.refusal];
    if (judged?.flaws.some(({ detail }) => /→ 5\d\d$/.test(detail)) && page.faults?.length)
      page.serverLog = outcomes.after.log;
    pages.push(page);
  }
  return pages;
}

/** What an agent has had played counts for its check, if the files are still the same. A failure is never reused. */
export async function playBeforeAndAfter(context: JobContext, showing: Showing): Promise<Played[]> {
  const { commits, access, scenarios } = showing;
  const trees = await git(context.pool.repo, ['rev-parse', ...SIDES.map((side) => `${commits[side]}^{tree}`)]);
  const digest = digestOf(trees, JSON.stringify([access, scenarios]));
  const name = `pages-${digest.slice(0, 40)}.json.gz`;
  const known = await findJson<Played[]>(context, name);
  if (known) return known;
  const pages = await playOnBoth(context, showing, digest);
  if (pages.every(({ before, after, faults }) => before && after && !faults?.length))
    await saveJson(context, name, pages);
  return pages;
}
