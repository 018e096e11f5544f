// Pushes a run's branch, and opens the pull request of its line or brings that up to date.

import { say } from '../../core/messages/index.ts';
import { causeOf, Problem } from '../../core/messages/problem.ts';
import type { JobResults } from '../../core/rules/jobs.ts';
import { commitOf } from '../../core/rules/outcome.ts';
import { mayPushCi } from '../../core/rules/phases/publishing.ts';
import { lineOf } from '../../core/rules/run.ts';
import { newPull } from '../../core/rules/state/pull.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { kindOf } from '../../kinds/index.ts';
import type { Forge, Pull } from '../../project/forges/forge.ts';
import { type Remotes, requireRemotes } from '../../project/forges/remotes.ts';
import { fetchBranch, push } from '../../project/forges/transfer.ts';
import type { Engine } from '../../service/engine/engine.ts';
import { refuseToPublishUncommitted } from '../../service/runs/start.ts';
import { savePull } from '../../service/store/pulls.ts';
import { mayAdvance } from '../../system/git/checkout.ts';
import { git, precedes, tipOf } from '../../system/git/git.ts';
import { projectOf } from '../../system/git/project.ts';
import { logger } from '../../system/machine/logger.ts';
import { changesToCi } from './ci-files.ts';
import { describePull, withProof } from './description.ts';
import { type Line, refuseIfAtWork, withLine } from './line.ts';
import { picturesFor } from './pictures.ts';
import { FIRST_LOOK } from './rules/ci.ts';
import { templateAt } from './template.ts';
import { verdictOn } from './verdict.ts';
import { publishVerdict } from './verifying/publish-verdict.ts';

type Outcome = JobResults['publish'];

/** A name that Zeus chose gives way to somebody else's branch on the remote. */
async function placeOnRemote(remotes: Remotes, run: Run, tip: string, known: string | undefined, number = 1) {
  const name = known ?? (number === 1 ? run.branch : `${run.branch}-${number}`);
  const theirs = await fetchBranch(remotes, remotes.origin, name);
  const isAhead = theirs !== null && (await precedes(remotes.repo, tip, theirs));
  const isApart = theirs !== null && !isAhead && !(await precedes(remotes.repo, theirs, tip));
  if (isApart && !known && /^zeus[/-]/.test(name)) return placeOnRemote(remotes, run, tip, known, number + 1);
  return { name, isAhead, isApart };
}

/** Those of the line whose work the commit has. */
async function runsIn({ runs }: Line, run: Run, tip: string): Promise<[Run, ...Run[]]> {
  const found = [];
  for (const one of runs.map((stored) => (stored.id === run.id ? run : stored))) {
    const commit = one.tasks.map(commitOf).findLast(Boolean);
    if (commit && (await precedes(projectOf(run).repo, commit, tip))) found.push(one);
  }
  const [first = run, ...rest] = found;
  return [first, ...rest];
}

async function openPull(remotes: Remotes, forge: Forge, runs: [Run, ...Run[]], branch: string, tip: string) {
  const [{ startedOn, settings, base: from }] = runs;
  const isThere = startedOn && startedOn !== branch && (await fetchBranch(remotes, remotes.upstream, startedOn));
  const base = (isThere && startedOn) || (await forge.defaultBranch());
  const text = describePull(runs, await templateAt(remotes.repo, from ?? tip));
  return forge.openPull({ ...text, branch, base, isDraft: settings.draftPr ?? false });
}

/** One that has been opened again goes on where it was. */
async function storePull({ db }: Engine, line: Line, runs: [Run, ...Run[]], branch: string, pull: Pull): Promise<void> {
  const [{ pull: known }, { number, url, base, head }] = [line, pull];
  if (known?.number === number) {
    if (known.status === 'closed') await savePull(db, { ...known, status: 'open', closedAt: null, wait: FIRST_LOOK });
    return;
  }
  const opened = { number, url, base, branch, line: lineOf(runs[0]), title: describePull(runs, '').title };
  await savePull(db, {
    ...newPull({ ...opened, wait: FIRST_LOOK }, head, db.clock.now()),
    handled: known?.handled ?? [],
  });
}

/** Where this fails, or the commit can't take a status yet, a later look posts it. */
async function postVerdict(forge: Forge, line: Line, runs: Run[], number: number, commit: string): Promise<void> {
  const evidence = line.pull?.number === number ? line.pull.evidence : undefined;
  if (evidence && !(evidence.isWhole && evidence.runs.every((id) => line.runs.some((run) => run.id === id)))) return;
  if (!runs.some(({ tasks }) => tasks.some((task) => commitOf(task) === commit))) return;
  const [{ isProved, text }, { verdict: shown }] = [verdictOn(runs), await forge.ci(commit, number)];
  if (shown && shown.text !== text) await shown.post({ isProved, text });
}

/** Safe to repeat. What a person pushes by hand needs no further leave. */
async function publishIn(engine: Engine, line: Line, run: Run, isByHand: boolean): Promise<Outcome> {
  refuseToPublishUncommitted(run);
  const remotes = await requireRemotes(projectOf(run).repo);
  const { repo, forge } = remotes;
  const earlier = line.pull && (await forge?.pull(line.pull.number));
  if (earlier && earlier.state !== 'open' && !isByHand)
    return { notPushed: { why: 'declined', cause: say.pull.noLongerOpen({ url: earlier.url, run: run.id }) } };
  if (earlier?.state === 'merged' && run.pushed) return { pushed: run.pushed };
  const tip = await tipOf(repo, run.branch);
  const known =
    line.pull?.branch ?? line.runs.flatMap(({ pushed, branch }) => (pushed ? (pushed.branch ?? branch) : []))[0];
  const { name: branch, isAhead, isApart } = await placeOnRemote(remotes, run, tip, known);
  if (isApart) return { notPushed: { why: 'overtaken', cause: say.pull.overtaken({ branch }) } };
  const held = !isByHand && !mayPushCi(run) && (await changesToCi(repo, tip));
  if (held) return held;
  if (!isAhead) await push(remotes, { branch: run.branch, base: line.runs[0]?.base }, branch);
  // A round that merges has a branch of its own.
  if (line.runs.some((one) => one.branch === branch) && (await mayAdvance(repo, branch, tip)))
    await git(repo, ['update-ref', `refs/heads/${branch}`, tip]);

  const runs = await runsIn(line, run, tip);
  if (!forge) {
    const { title, body } = describePull(runs, await templateAt(repo, runs[0].base ?? tip));
    return { pushed: { pullRequest: null, branch, title, text: body.replace(/^<!--.*-->\n+/gm, '') } };
  }
  try {
    const found = earlier?.state === 'open' ? earlier : await forge.findPull(branch);
    const pull = found ?? (await openPull(remotes, forge, runs, branch, tip));
    await storePull(engine, line, runs, branch, pull);
    const body = await withProof(pull.body, runs, (old) => picturesFor(engine.db, forge, pull.number, runs, old));
    if (body !== pull.body) await forge.describePull(pull.number, body);
    await postVerdict(forge, line, runs, pull.number, tip).catch((error) => logger.debug(error));
    const pushed = { pullRequest: pull.url, branch };
    for (const { id } of runs.filter((other) => other.id !== run.id && !other.pushed))
      await engine.send(id, { type: 'pushed', ...pushed });
    return { pushed };
  } catch (error) {
    throw new Problem(424, 'pull_request_failed', say.git.noPullRequest({ branch, output: causeOf(error) }));
  }
}

/** As the last step of a run that asked for it. */
export function publishAtEnd(engine: Engine, run: Run): Promise<Outcome> {
  const verdict = kindOf(run).verdictToPost?.(run);
  return withLine(engine, lineOf(run), (line) =>
    verdict ? publishVerdict(engine, run, verdict) : publishIn(engine, line, run, false),
  );
}

/** For a run whose own push did not go through. */
export async function pushAgain(engine: Engine, line: Line, id: string): Promise<void> {
  const run = line.runs.find((one) => one.id === id);
  const outcome = run && (await publishIn(engine, line, run, false));
  if (outcome && 'pushed' in outcome) await engine.send(id, { type: 'pushed', ...outcome.pushed });
}

export const publishByHand = (engine: Engine, run: Run) =>
  withLine(engine, lineOf(run), async (line) => {
    refuseIfAtWork(line);
    const outcome = await publishIn(engine, line, run, true);
    if ('notPushed' in outcome) throw new Problem(424, 'push_failed', outcome.notPushed.cause);
    if ('pushed' in outcome) await engine.send(run.id, { type: 'pushed', ...outcome.pushed });
  });
