import { withApp } from '../../../apps/with-app.ts';
import { measure as compare, readBaseline } from '../../../browser/compare/measure.ts';
import { baselineSourceOf } from '../../../browser/compare/sources.ts';
import { PAGE_LOAD_MS } from '../../../browser/compare/view.ts';
import { tipOf } from '../../../git/git.ts';
import { appContext, type JobContext, namedChromium } from '../../../jobs/context.ts';
import { restore } from '../../../jobs/restore.ts';
import { againIfSlept } from '../../../machine/awake.ts';
import type { Message } from '../../../messages/message.ts';
import { lines } from '../../../messages/message.ts';
import { Problem } from '../../../messages/problem.ts';
import type { JobResults } from '../../../rules/jobs.ts';
import { baselineArtifacts, storedBaseline } from '../baseline.ts';
import { designSays } from '../messages/index.ts';
import { designOf, iterationArtifacts } from '../state.ts';

const OUTPUT_KEPT = 3000;

const viewOf = (context: JobContext) => ({
  ...designOf(context.run).view,
  chromium: namedChromium(context),
  timeoutMs: context.run.settings.limits.pageMs ?? PAGE_LOAD_MS,
});

/** Compares the page at the branch's tip with the baseline, and keeps the pictures as the next iteration's. */
export async function measure(context: JobContext): Promise<JobResults['measure']> {
  const { artifacts, run, pool, signal } = context;
  const { baseline: kept, route, iterations } = designOf(run);
  const commit = await tipOf(pool.repo, run.branch);
  const baseline = await storedBaseline(context, kept.version);
  const failed = (problem: Message) => ({ commit, rates: null, scale: null, problem });

  async function measureAt({ url }: { url: string }): Promise<JobResults['measure']> {
    const { comparison, page, diff } = await compare(
      { ...viewOf(context), baseline, target: { url: url + route } },
      signal,
    );
    const names = iterationArtifacts(iterations.length);
    await artifacts.save(names.page, 'image/png', page);
    await artifacts.save(names.diff, 'image/png', diff);
    await artifacts.save(names.comparison, 'application/json', Buffer.from(JSON.stringify(comparison)));
    const { pixelRate, contentRate, domRate, scale } = comparison;
    return { commit, rates: { pixelRate, contentRate, domRate }, scale, problem: null };
  }

  const measureOnce = () =>
    withApp(appContext(context), commit, measureAt, ({ cause, output }) =>
      failed(lines(designSays.appDoesNotStart({ cause }), output.slice(0, OUTPUT_KEPT))),
    ).catch((error) => (error instanceof Problem && error.status === 422 ? failed(error.said) : Promise.reject(error)));
  return againIfSlept(measureOnce, ({ problem }) => problem !== null);
}

/** Step 1 is the only time that Figma is asked again. */
export async function fetchBaseline(context: JobContext): Promise<JobResults['fetch_baseline']> {
  const { home, artifacts, run, signal } = context;
  const { source, version } = designOf(run).baseline;
  try {
    const capture = await readBaseline(
      { ...viewOf(context), baseline: await baselineSourceOf(home, source, true) },
      signal,
    );
    for (const { name, mediaType, bytes } of baselineArtifacts(capture, version + 1))
      await artifacts.save(name, mediaType, bytes);
    return { problem: null };
  } catch (error) {
    if (error instanceof Problem) return { problem: error.said };
    throw error;
  }
}

export function restoreIteration(context: JobContext): Promise<null> {
  const { iterations, returningTo } = designOf(context.run);
  return restore(context, iterations[returningTo ?? -1]?.commit, `Go back to iteration ${returningTo}`);
}
