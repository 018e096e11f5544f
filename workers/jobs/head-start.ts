// Many suites use one core. While a slow one runs, an idle core does what would follow its pass: the trials of the
// proof, and the run of old tests without the work's additions. They are isolated, so that neither side can make the
// other fail. Only their successes are kept, and whatever else happens here is measured again in its usual place.

import type { Doing } from '../../lib/core/rules/state/job.ts';
import { firstRunning } from '../../lib/project/checks/first-running.ts';
import type { Times } from '../../lib/project/checks/memory/answers.ts';
import { canStand } from '../../lib/project/checks/proof/early.ts';
import { measureChange } from '../../lib/project/checks/proof/measure.ts';
import { timesOf, totalOf } from '../../lib/project/checks/proof/quickest.ts';
import { isLocal } from '../../lib/project/checks/proof/subject.ts';
import type { CheckContext } from '../../lib/project/checks/run-check.ts';
import type { Command } from '../../lib/project/checks/stacks/stack.ts';
import { filesOfChecks } from '../../lib/project/checks/test-guard/changes.ts';
import { checkWork, type Terms } from '../../lib/shared/jobs/check-work.ts';
import { checkContext, type JobContext, ownTask } from '../../lib/shared/jobs/context.ts';
import { knownMeasure, type Measure, treeOf } from '../../lib/shared/jobs/measures.ts';
import { areShared } from '../../lib/system/git/cache/shared-installs.ts';
import type { Worktree } from '../../lib/system/git/worktree-list.ts';
import { awakeNow, awakeTimer } from '../../lib/system/machine/awake.ts';
import { waitForIdleCore } from '../../lib/system/machine/idle-core.ts';
import { logger } from '../../lib/system/machine/logger.ts';
import { withTempFolder } from '../../lib/system/machine/temp-folder.ts';
import { canIsolate, isolated } from '../../lib/system/sandbox/sandbox.ts';
import { tryAdditions } from './landing/old-tests.ts';
import { changeOf, type TaskWork, withWorkbench } from './proof/prove-work.ts';

/** A test may hang in isolation. So a step may outlast the checks only by their own time, and by this. */
const SLACK_MS = 20_000;

/** The checks that are running on the work, and how long each took the last time. */
interface Round {
  work: TaskWork;
  worktree: Worktree;
  commands: Command[];
  times: Times;
}

/** `checks` is for the project's tests. What it returns is called with the round's results, if those are a pass. */
type Step = (
  context: JobContext,
  checks: CheckContext,
  round: Round,
) => Promise<((now: Measure) => Promise<unknown>) | null>;

/** The base's results stand in for the work's, which are not there yet. */
const prove: Step = async (context, checks, { work, commands, times }) => {
  const { base, subject, find, keep } = await changeOf(context, work, filesOfChecks(context.pool.subfolder, commands));
  const before = await knownMeasure(context, await treeOf(context, base));
  const usual = timesOf(commands.map(({ name, command }) => ({ name, ms: times[command] })));
  const expected = before && { ...subject, before, now: before, times: usual };
  if (!expected || !isLocal(expected) || (await find())) return null;
  const measured = await withWorkbench(context, work.commit, (bench) => measureChange(expected, bench, checks));
  return async (now) => canStand(measured, { ...expected, now }, commands) && keep(measured);
};

const runOldTests: Step = (context, checks, { work }) => tryAdditions(context, work, checks).then(() => null);

/** A step that is refused a host is given up, since its tests might go otherwise with it. None pays for a second install. */
function inIsolation(step: Step, context: JobContext, round: Round): ReturnType<Step> {
  const refused = new AbortController();
  const own = { ...context, signal: AbortSignal.any([context.signal, refused.signal]) };
  return withTempFolder('isolated', async (folder) => {
    if (!(await areShared(context.pool, round.worktree))) return null;
    const usual = checkContext(own);
    const access = isolated(usual.access, folder);
    access.onRefused = ({ kind }) => kind === 'host' && refused.abort();
    const finish = await step(own, { ...usual, access, onResult() {} }, round);
    return own.signal.aborted ? null : finish;
  }).catch((error) => {
    logger.debug(error);
    return null;
  });
}

/** As `checkWork`. The user is told of a step only once the checks have ended, and the job waits for that step. */
export async function checkWithHeadStart(
  context: JobContext,
  worktree: Worktree,
  work: TaskWork,
  terms: Terms & { isProved: boolean },
) {
  const [stop, ended] = [new AbortController(), new AbortController()];
  const signal = AbortSignal.any([context.signal, stop.signal]);
  const started: ReturnType<Step>[] = [];
  let current: Doing | null = null;
  const announcerOf = firstRunning((doing) => {
    current = doing;
    if (ended.signal.aborted) context.announce(doing);
  });

  async function beginSteps(round: Round): Promise<void> {
    if (!(await canIsolate(checkContext(context).access))) return;
    // Later, a step would gain little, and would keep the reviewer waiting.
    const halfTime = awakeNow() + totalOf(round.times) / 2;
    for (const [index, step] of [...(terms.isProved ? [prove] : []), runOldTests].entries()) {
      if (!(await waitForIdleCore(halfTime, ended.signal))) return;
      started.push(inIsolation(step, { ...context, signal, announce: announcerOf(index) }, round));
    }
  }
  const onSlowRound: Terms['onSlowRound'] = (commands, times) => {
    if (!ownTask(context).testGuard.waived) void beginSteps({ work, worktree, commands, times });
  };

  try {
    const ran = await checkWork(context, worktree, { ...terms, onSlowRound }).finally(() => ended.abort());
    if (ran.failure || started.length === 0) return ran;
    context.announce(current);
    const limit = awakeTimer(totalOf(timesOf(ran.results)) + SLACK_MS, () => stop.abort());
    for (const finish of await Promise.all(started).finally(limit.stop)) await finish?.(ran.measure);
    context.announce(null);
    return ran;
  } finally {
    stop.abort();
    await Promise.all(started);
  }
}
