import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { say, word, wordIfKnown } from '../../core/messages/index.ts';
import type { Message } from '../../core/messages/message.ts';
import { Problem } from '../../core/messages/problem.ts';
import { staysHome } from '../../core/rules/dispatch/needs.ts';
import type { NewRun } from '../../core/rules/new-run.ts';
import { wantsPull } from '../../core/rules/phases/publishing.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { isOver, type Phase } from '../../core/rules/state/statuses.ts';
import { KINDS, kindOf } from '../../kinds/index.ts';
import type { Kind, Opening, SoleOpening } from '../../kinds/kind.ts';
import { requireLogin } from '../../project/forges/remotes.ts';
import type { RunRequest } from '../../shared/api/request.ts';
import { accessOfRun } from '../../shared/folders/access.ts';
import { archiveViews, withFolderLock } from '../../shared/folders/folder.ts';
import { requireTools } from '../../shared/folders/preflight.ts';
import { isUnfinished, readStateFile, type StateFile } from '../../shared/folders/state-file.ts';
import { readCommitStyle } from '../../system/git/commit-style.ts';
import { tipOf } from '../../system/git/git.ts';
import { projectOf } from '../../system/git/project.ts';
import { stampOf } from '../../system/git/refs.ts';
import { createBranch, excludeOwnFiles, markBranch } from '../../system/git/repository.ts';
import type { Engine } from '../engine/engine.ts';
import { drivenElsewhere, rivalOf } from '../engine/folder-claim.ts';
import { lastRunIn, offeredElsewhere } from '../fleet/home.ts';
import { savedDefaults, withDefaults } from '../settings/defaults.ts';
import { findRuns, getRun } from '../store/read-runs.ts';
import { savedSpending } from '../store/spend.ts';
import { followFolder } from './whereabouts.ts';

const CLOSE_PATIENCE_MS = 30_000;
const MOST_RECENT = 5;

export interface Started {
  id: string;
  /** `repeated`: the same idempotency key came before. `finished`: the folder's run has nothing left to do. */
  how: 'new' | 'repeated' | 'resumed' | 'finished';
}

/** With what the user has saved for all runs, and what the fleet has. */
export const completed = async (engine: Engine, asked: RunRequest): Promise<RunRequest> => ({
  ...withDefaults(asked, await savedDefaults(engine.db), await savedSpending(engine.db.prisma)),
  elsewhere: await offeredElsewhere(engine),
});

/** Starts the run that a request asks for, or takes up the one that its folder holds. */
export function startRun(engine: Engine, asked: RunRequest, idempotencyKey?: string): Promise<Started> {
  return withFolderLock(engine.home, async () => {
    const requestHash = createHash('sha256').update(JSON.stringify(asked)).digest('hex');
    const repeated = () => findRepeat(engine, idempotencyKey, requestHash);
    const known = await repeated();
    if (known) return known;

    const request = await completed(engine, asked);
    const kind = kindOf(request);
    const opening = await kind.open(engine.home, request, KINDS);
    const { dir } = opening;
    const earlier = !request.fresh && (await answeringRun(engine, kind, opening));
    if (earlier) return earlier;
    const found = 'adopt' in opening ? await lookIn(engine, request, opening) : { opened: await opening.fresh(null) };
    if ('how' in found) return found;
    const { opened, replaced, isAdopted, hasViews }: Beginning = found;
    const { run } = opened;
    const { repo } = projectOf(run);
    const { line, parts, parent, carries, from, sameAs, after } = request.errand ?? {};
    Object.assign(run, { line, parent, carries, isRound: parts && line !== undefined, base: from ?? run.base }, sameAs);
    if (after) Object.assign(run, { waitsFor: after.run, branch: after.branch, base: undefined });
    run.commitStyle = await readCommitStyle(repo, run.config ?? {});
    run.environment = await accessOfRun({ run, rules: kind.rules });
    await requireMeans(run, request);
    if (replaced) await cancelAndWait(engine, replaced.id);
    // Before the first of Zeus's files is written, so that none ever shows in the user's `git status`.
    if (kind.rules.folder !== 'created') await excludeOwnFiles(repo);
    if (hasViews && !isAdopted) await archiveViews(dir, stampOf(run));
    if (sameAs) await markBranch(repo, run, sameAs.base, await tipOf(repo, run.branch));
    else if (!after) await (opened.begin ? opened.begin() : from && createBranch(repo, run, from));
    if (await engine.start(opened, { idempotencyKey, requestHash }))
      return { id: run.id, how: isAdopted ? 'resumed' : 'new' };
    const raced = await repeated();
    if (raced) return raced;
    throw new Problem(409, 'folder_in_use', say.project.justStarted({ dir }));
  });
}

async function answeringRun(engine: Engine, { name }: Kind, { dir, isAnsweredBy }: Opening): Promise<Started | null> {
  const recent = isAnsweredBy ? await findRuns(engine.db, { dir, site: engine.site, kind: name }, MOST_RECENT) : [];
  const { run } = recent.find((one) => isAnsweredBy?.(one.run)) ?? {};
  if (!run) return null;
  if (!run.closed) await engine.request(run.id, { type: isOver(run) ? 'tick' : 'resume' });
  return { id: run.id, how: run.closed ? 'finished' : 'resumed' };
}

export function refuseToPublishUncommitted({ hasUncommitted, branch }: Run): void {
  if (hasUncommitted) throw new Problem(409, 'commit_first', say.git.holdsUncommitted({ branch }));
}

/** Refuses a run that lacks its agent, its browser or a login for its pull request. */
export async function requireMeans(run: Run, { errand }: RunRequest): Promise<void> {
  if (staysHome(run)) await requireTools(run.settings, kindOf(run).needsBrowser?.(run) ?? false);
  if (wantsPull(run)) refuseToPublishUncommitted(run);
  if (wantsPull(run) && !errand) await requireLogin(projectOf(run).repo);
}

interface Beginning {
  opened: NewRun;
  replaced?: Run | null;
  isAdopted?: boolean;
  /** The folder has the files of an earlier run. */
  hasViews?: boolean;
}

/** Finds the run that a folder holds, or else makes the next. */
async function lookIn(engine: Engine, request: RunRequest, opening: SoleOpening): Promise<Started | Beginning> {
  const { dir } = opening;
  const state = await readStateFile(dir);
  const rival = await rivalOf(engine, state);
  if (rival) throw drivenElsewhere(dir, rival);
  if (state) await followFolder(engine, dir, state);
  const last = await lastRunIn(engine, dir, state);
  const replaced = last?.run.kind === request.kind && opening.replaces?.(last.run) ? last.run : null;
  if (last && !last.run.closed && !replaced) return resumeKnown(engine, last.run, request, opening);
  const endedHere = last !== undefined && state !== null && last.run.startedAt === Date.parse(state.startedAt);
  const unfinished = state !== null && isUnfinished(state) && !endedHere && !request.fresh;
  if (!unfinished && opening.onlyResumes && endedHere) return { id: last.run.id, how: 'finished' };

  if (unfinished) refuseToAdopt(state, request, opening);
  const opened = unfinished ? { run: await opening.adopt(state) } : await opening.fresh(state);
  return { opened, replaced, isAdopted: unfinished, hasViews: state !== null };
}

async function findRepeat(engine: Engine, idempotencyKey: string | undefined, hash: string): Promise<Started | null> {
  const [earlier] = idempotencyKey ? await findRuns(engine.db, { idempotencyKey }) : [];
  if (!earlier) return null;
  if (earlier.requestHash === hash) return { id: earlier.run.id, how: 'repeated' };
  throw new Problem(422, 'idempotency_key_reused', say.project.keyReused);
}

function inUse(dir: string, { name, isDefault }: Kind, phase: Phase, way: Message): Problem {
  const resume = isDefault ? say.project.resumeWithoutDescription : say.project.resumeWithCommand({ name });
  const kind = wordIfKnown(name);
  const held = isDefault ? say.project.run : say.project.runOfKind({ kind });
  return new Problem(409, 'folder_in_use', say.project.inUse({ dir, held, phase: word(phase), resume, way }));
}

async function resumeKnown(engine: Engine, run: Run, request: RunRequest, opening: SoleOpening): Promise<Started> {
  if (isOver(run)) {
    await engine.request(run.id, { type: 'tick' });
    throw new Problem(409, 'folder_in_use', say.project.stillCleaning({ dir: run.dir }));
  }
  const isMeant = opening.onlyResumes || (run.kind === request.kind && opening.means(run));
  if (request.fresh || !isMeant) throw inUse(run.dir, kindOf(run), run.phase, say.project.endIt({ run: run.id }));
  await engine.request(run.id, { type: 'resume' });
  return { id: run.id, how: 'resumed' };
}

/** Waits until the run has given up its folder. If it takes too long, the new run is refused as a second one there. */
async function cancelAndWait(engine: Engine, id: string): Promise<void> {
  await engine.request(id, { type: 'cancel' });
  const deadline = Date.now() + CLOSE_PATIENCE_MS;
  while (!(await getRun(engine.db, id)).run.closed && Date.now() < deadline) await sleep(50);
}

function refuseToAdopt(state: StateFile, request: RunRequest, { dir, meansFile }: SoleOpening): void {
  const held = kindOf(state);
  if (held.name !== request.kind || !meansFile(state))
    throw inUse(dir, held, state.currentPhase, say.project.startAnew);
  // A file in a folder is not the user's choice of an agent that costs money.
  if (!request.agent && state.agent && state.agent !== 'starter') {
    throw new Problem(400, 'agent_needed', say.project.nameAgent({ dir, agent: state.agent }));
  }
}
