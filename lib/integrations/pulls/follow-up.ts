import { setTimeout as sleep } from 'node:timers/promises';
import { say } from '../../core/messages/index.ts';
import { Problem } from '../../core/messages/problem.ts';
import type { JobResults } from '../../core/rules/jobs.ts';
import { hasLanded } from '../../core/rules/outcome.ts';
import { lineOf, runsOnBranchOf } from '../../core/rules/run.ts';
import type { AgentName } from '../../core/rules/settings.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { KINDS, kindOf } from '../../kinds/index.ts';
import { findRemotes, type Remotes } from '../../project/forges/remotes.ts';
import { fetchBranch } from '../../project/forges/transfer.ts';
import type { Engine } from '../../service/engine/engine.ts';
import { startRun } from '../../service/runs/start.ts';
import { runsOfLine, summaryOf } from '../../service/store/read-runs.ts';
import type { Errand } from '../../shared/api/errand.ts';
import type { RunRequest } from '../../shared/api/request.ts';
import { withFolderLock } from '../../shared/folders/folder.ts';
import { currentBranch } from '../../system/git/checkout.ts';
import { findCommit, precedes, tipOf } from '../../system/git/git.ts';
import { projectOf } from '../../system/git/project.ts';
import { proposalOf } from './description.ts';
import {
  errandRequest,
  forkOf,
  type Line,
  refuseIfAtWork,
  requestsOf,
  settingsWith,
  startErrand,
  withLine,
} from './line.ts';

/** The forge knows best, since no server may have been running, and a closed one may have been opened again. */
async function statusOf({ pull }: Line, remotes: Remotes | null) {
  return pull && pull.status !== 'merged' && remotes?.forge
    ? (await remotes.forge.pull(pull.number)).state
    : pull?.status;
}

/** At the run's branch or, where the remote has gone further, there. Once that has been merged or applied, at what it went into. */
async function startOf({ pull, runs }: Line, run: Run, remotes: Remotes | null, isMerged: boolean) {
  const [{ repo }, { hasUncommitted }] = [projectOf(run), run];
  const pushed = pull?.branch ?? runs.find((one) => one.pushed)?.pushed?.branch;
  const onto = pull?.base ?? run.startedOn ?? undefined;
  if (pull && isMerged)
    return { onto, from: (remotes && (await fetchBranch(remotes, remotes.upstream, pull.base))) ?? undefined };
  const onBranch = runs.filter(({ branch, tasks }) => branch === run.branch && tasks.some(hasLanded));
  // Another run may have the name of a branch that was dropped for being empty.
  if (onBranch.length === 0 && !pushed) return { onto, from: run.base, hasUncommitted };
  const own = await findCommit(repo, `refs/heads/${run.branch}`);
  const applied = !pushed && onto && own && (await precedes(repo, own, `refs/heads/${onto}`));
  if (applied) return { onto, from: await tipOf(repo, onto), branch: run.branch };
  const theirs = remotes && pushed && (await fetchBranch(remotes, remotes.origin, pushed));
  const isOwnAhead = !theirs || (own && (await precedes(repo, theirs, own)));
  const carries = [...new Set(onBranch.flatMap(runsOnBranchOf))];
  return {
    onto,
    from: (isOwnAhead ? own : theirs) ?? undefined,
    branch: run.branch,
    forkedAt: forkOf(run),
    carries,
    hasUncommitted,
  };
}

/** What follows mere questions begins where those were asked, with the files on disk if that was the user's checkout. */
async function startAfterQuestion(run: Run): Promise<Pick<Errand, 'from' | 'onto'>> {
  const isAtCheckout = run.startedOn === (await currentBranch(projectOf(run).repo));
  return isAtCheckout ? {} : { from: run.base, onto: run.startedOn ?? undefined };
}

interface Wish {
  description: string;
  agent?: AgentName;
  /** It is only to be answered. */
  question?: boolean;
  /** A swap exchanges work that has landed, and so is a plain change whatever the run's kind. */
  swap?: Pick<Errand, 'prepared' | 'choice'>;
}

const isQuestion = (run: Run) => kindOf(run).takesQuestions;
const questionKind = () => KINDS.find(({ takesQuestions }) => takesQuestions);

/** For a line whose runs have all ended. */
async function requestAfter(line: Line, named: Run, { description, agent, question, swap }: Wish): Promise<RunRequest> {
  const run = isQuestion(named) ? (line.runs.findLast((one) => !isQuestion(one) && !one.isRound) ?? named) : named;
  const [{ dir, settings }, kind] = [run, kindOf(run)];
  const own = swap || question ? undefined : kind.followUp?.(run);
  const isPushed = line.runs.some(({ pushed }) => pushed);
  const remotes = isPushed ? await findRemotes(projectOf(run).repo) : null;
  const status = await statusOf(line, remotes);
  const isOver = status === 'merged' || status === 'closed';
  const start = own
    ? {}
    : await (isQuestion(run) ? startAfterQuestion(run) : startOf(line, run, remotes, status === 'merged'));
  const errand: Errand = {
    ...{ cause: 'follow_up', line: isOver ? undefined : lineOf(run), earlier: requestsOf(line), ...swap, ...start },
    // This follow-up clears up an issue that has led to nothing yet.
    issue: line.runs.some(({ tasks }) => tasks.some(hasLanded)) ? undefined : proposalOf(run).closes,
  };
  const given = { ...settingsWith(run, agent), dir, description };
  if (question) return errandRequest(given, { ...errand, forkedAt: undefined, carries: undefined }, questionKind());
  const pr = settings.pr || (isPushed && !isOver) || undefined;
  const more = { ...own, ...(swap && { contest: undefined }), ...(isQuestion(run) && { uncommitted: true }), pr };
  return errandRequest({ ...given, ...more }, errand, own && kind);
}

/**
 * Starts a run that builds on another, with its settings. It goes to the same pull request while that is open. If the
 * line is at work, the new run waits its turn.
 */
export const followUp = (engine: Engine, run: Run, wish: Wish) =>
  withLine(engine, lineOf(run), async (line) => {
    const { id, dir, branch } = run;
    const { description, agent, question, swap } = wish;
    const verified = kindOf(run).verifiedWork?.(run);
    if (verified) {
      // A pull request's code may be a stranger's.
      if (verified.pull !== null || !run.closed) throw new Problem(409, 'conflict', say.pull.onlyVerified);
      const start = { from: verified.commit, onto: verified.branch ?? undefined, hasUncommitted: run.hasUncommitted };
      const request = { ...settingsWith(run, agent), review: undefined, pr: undefined, dir, description };
      return startErrand(
        engine,
        request,
        { cause: 'follow_up', ...start },
        { kind: question ? questionKind() : undefined },
      );
    }
    if (line.runs.every(({ closed }) => closed))
      return (await startRun(engine, await requestAfter(line, run, wish))).id;
    // These have to see what the line has made before they can be accepted.
    if (swap || (kindOf(run).followUp && !question)) refuseIfAtWork(line);
    const errand: Errand = {
      cause: 'follow_up',
      line: lineOf(run),
      earlier: requestsOf(line),
      after: { run: id, branch },
    };
    return startErrand(engine, { ...settingsWith(run, agent), dir, description }, errand, {
      kind: question ? questionKind() : undefined,
    });
  });

const LOOK_EVERY_MS = 400;

/** Waits for the earlier runs of the line, and then makes the follow-up's branch. */
export async function awaitTurn(engine: Engine, waiting: Run, signal: AbortSignal): Promise<JobResults['await_turn']> {
  const { id, startedAt, description, settings, waitsFor } = waiting;
  const before = (runs: Run[]) =>
    runs.slice(
      0,
      runs.findIndex((one) => one.id === id),
    );
  for (const earlier of before(await runsOfLine(engine.db, lineOf(waiting))))
    while ((await summaryOf(engine.db, earlier.id))?.closedAt === null) await sleep(LOOK_EVERY_MS, null, { signal });

  return withLine(engine, lineOf(waiting), async ({ runs: all, pull }) => {
    const runs = before(all);
    const named = runs.find((one) => one.id === waitsFor);
    if (!named || named.status === 'cancelled') return null;
    // Another follow-up may have waited ahead of this one.
    const last = runs.slice(runs.indexOf(named)).findLast((one) => !one.isRound && one.tasks.some(hasLanded)) ?? named;
    const request = await requestAfter({ runs, pull }, last, {
      description,
      agent: settings.agent,
      question: isQuestion(waiting),
    });
    return withFolderLock(engine.home, async () => {
      const { run, begin } = await (await kindOf(request).open(engine.home, request, KINDS)).fresh(null);
      Object.assign(run, { id, startedAt });
      await begin?.();
      const { base, branch, startedOn, forkedAt, hasUncommitted, config, own } = run;
      const { line, carries } = request.errand ?? {};
      return { base, branch, startedOn, forkedAt, hasUncommitted, config, own, line, carries, settings: run.settings };
    });
  });
}
