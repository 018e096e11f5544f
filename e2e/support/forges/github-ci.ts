// GitHub's workflow runs, check runs and statuses. A job belongs to the `workflow` "CI" unless it names one, or an `app`.
// Its `start` counts the times that its workflow was started on the commit, and one that `isWholeRun` has no jobs.
import { Refused } from './stand-in.ts';

const REPO = '/repos/{owner}/{repo}';
const NOT_ENDED = ['queued', 'in_progress', 'waiting', 'requested', 'pending'];
const PASSING = ['success', 'neutral', 'skipped'];

const standing = (word) =>
  NOT_ENDED.includes(word) ? { status: word, conclusion: null } : { status: 'completed', conclusion: word };
const runKey = ({ commit, workflow = 'CI', start = 1, app }) => `${commit} ${app ?? workflow} ${start}`;

/** A run has the id of its first job. */
function runsOf(world) {
  const own = world.jobs.filter(({ app }) => !app);
  return [...new Set(own.map(runKey))].map((key) => {
    const all = own.filter((job) => runKey(job) === key);
    const [{ id, commit, workflow = 'CI' }] = all;
    const jobs = all.filter(({ isReplaced }) => !isReplaced);
    const has = (words) => jobs.find(({ word }) => words.includes(word))?.word;
    const word =
      has(NOT_ENDED) ?? has(['failure']) ?? jobs.find((job) => !PASSING.includes(job.word))?.word ?? 'success';
    const kind = own.find((job) => (job.workflow ?? 'CI') === workflow).id;
    return { id, commit, workflow, kind, word, jobs: jobs.filter(({ isWholeRun }) => !isWholeRun) };
  });
}

/** For the merge state, which counts what a token can't read too. */
export function isRedOrRunning(world, commit) {
  const latest = new Map(world.jobs.filter((job) => job.commit === commit).map((job) => [job.name, job.word]));
  for (const { name, state } of world.statuses.filter((one) => one.commit === commit)) latest.set(name, state);
  return [...latest.values()].some((word) => !PASSING.includes(word));
}

export function ciRoutes(world, { url, body: sent }, page) {
  const counted = (name, all) => {
    const { body, headers } = page(all);
    return { headers, body: { total_count: all.length, [name]: body } };
  };
  const runWith = (id) => runsOf(world).find((run) => run.id === Number(id));
  const status = ({ id, name, state, text }) => ({ id, context: name, state, description: text });
  return {
    [`GET ${REPO}/actions/runs`]() {
      const runs = runsOf(world).filter(({ commit }) => commit === url.searchParams.get('head_sha'));
      const shown = runs.toReversed().map(({ id, workflow, kind, word }) => ({
        ...{ id, name: workflow, workflow_id: kind, check_suite_id: id, event: 'pull_request', run_attempt: 1 },
        ...standing(word),
      }));
      return counted('workflow_runs', shown);
    },
    [`GET ${REPO}/actions/runs/{run_id}/jobs`]: (id) =>
      counted(
        'jobs',
        runWith(id).jobs.map((job) => ({ id: job.id, name: job.name, ...standing(job.word) })),
      ),
    [`POST ${REPO}/actions/runs/{run_id}/rerun-failed-jobs`](id) {
      const { word, jobs } = runWith(id);
      if (NOT_ENDED.includes(word) || jobs.some(({ startedAt }) => startedAt === world.requests.findLastIndex(isRead)))
        throw new Refused(403, 'This workflow is already running');
      for (const job of jobs.filter((one) => !PASSING.includes(one.word)))
        world.rerun(job).startedAt = world.requests.findLastIndex(isRead);
      return { status: 201, body: {} };
    },
    [`GET ${REPO}/actions/jobs/{job_id}/logs`]: (id) => ({
      status: 302,
      headers: { location: `${world.url}/logs/${id}` },
    }),
    [`GET ${REPO}/commits/{ref}/check-runs`](commit) {
      const ofRuns = runsOf(world).flatMap(({ id, jobs }) => jobs.map((job) => ({ ...job, suite: id })));
      const checks = [...ofRuns, ...world.jobs.filter(({ app }) => app)].filter((job) => job.commit === commit);
      const shown = checks.toReversed().map(({ id, name, word, app = 'github-actions', suite = id }) => ({
        ...{ id, name, app: { slug: app }, check_suite: { id: suite } },
        ...standing(word),
      }));
      return counted('check_runs', shown);
    },
    [`GET ${REPO}/check-runs/{check_run_id}/annotations`]: (id) =>
      page([world.job(id).note ?? []].flat().map((message) => ({ message }))),
    [`GET ${REPO}/commits/{ref}/statuses`]: (commit) =>
      page(
        world.statuses
          .filter((one) => one.commit === commit)
          .toReversed()
          .map(status),
      ),
    [`POST ${REPO}/statuses/{sha}`](commit) {
      const { context: name, state, description: text } = sent;
      if (text.length > 140) throw new Refused(422, 'description is too long (maximum is 140 characters)');
      world.statuses.push({ id: world.id(), commit, name, state, text });
      return { status: 201, body: status(world.statuses.at(-1)) };
    },
  };
}

/** A job that is run again takes until the next read. */
const isRead = ({ method }) => method === 'GET';
