import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { MilestoneRequest, RunRequest } from '../api/request.ts';
import type { Engine } from '../engine/engine.ts';
import { drivenElsewhere, rivalOf } from '../engine/folder-claim.ts';
import { lastRunIn, offeredElsewhere } from '../fleet/home.ts';
import { projectOf } from '../git/project.ts';
import { stampOf } from '../git/refs.ts';
import { excludeOwnFiles } from '../git/repository.ts';
import { adoptedBuildRun, chooseFolder, freshBuildRun } from '../kinds/build/start.ts';
import { freshDesignRun } from '../kinds/design/start.ts';
import { adoptedMilestoneRun, freshMilestoneRun } from '../kinds/milestone/start.ts';
import type { Choices } from '../kinds/milestone/state.ts';
import { Problem } from '../messages/problem.ts';
import { locate } from '../projects/existing-project.ts';
import { archiveViews, withFolderLock } from '../projects/folder.ts';
import { requireGit, requireTools } from '../projects/preflight.ts';
import { isUnfinished, readStateFile, type StateFile } from '../projects/state-file.ts';
import { openDecisions } from '../rules/decisions.ts';
import { staysHome } from '../rules/fleet/needs.ts';
import { isOver, type Run } from '../rules/run.ts';
import { savedDefaults, withDefaults } from '../settings/defaults.ts';
import { findRuns, getRun } from '../store/read-runs.ts';
import { savedSpending } from '../store/spend.ts';
import type { NewRun } from '../store/write-runs.ts';
import { followFolder } from './whereabouts.ts';

const CLOSE_PATIENCE_MS = 30_000;

export interface Started {
  id: string;
  /** `repeated`: the same idempotency key came before. `finished`: the folder's run has nothing left to do. */
  how: 'new' | 'repeated' | 'resumed' | 'finished';
}

/** A request's folder, and the two ways in which its kind of run can begin there. */
interface Opening {
  dir: string;
  fresh(earlier: StateFile | null): Promise<NewRun>;
  adopt(state: StateFile): Promise<Run>;
}

async function openingOf({ home }: Engine, request: RunRequest): Promise<Opening> {
  if (request.kind === 'build') {
    await requireGit();
    const dir = await chooseFolder(home, request);
    return {
      dir,
      fresh: async (earlier) => ({ run: await freshBuildRun(dir, earlier, request) }),
      adopt: (state) => adoptedBuildRun(dir, state, request),
    };
  }
  const project = await locate(home, request);
  const { dir } = project;
  if (request.kind === 'milestone') {
    return {
      dir,
      fresh: async () => ({ run: await freshMilestoneRun(home, project, request) }),
      adopt: (state) => adoptedMilestoneRun(home, project, request, state),
    };
  }
  return {
    dir,
    fresh: () => freshDesignRun(home, project, request),
    adopt({ branch }) {
      const message = `${dir} holds an unfinished design run that this database does not know. Its iterations are commits on ${branch}: merge it with git if you want them, and start anew with --fresh.`;
      throw new Problem(409, 'folder_in_use', message);
    },
  };
}

/** Starts the run that a request asks for, or takes up the one that its folder holds. */
export function startRun(engine: Engine, asked: RunRequest, idempotencyKey?: string): Promise<Started> {
  return withFolderLock(engine.home, async () => {
    const requestHash = createHash('sha256').update(JSON.stringify(asked)).digest('hex');
    const repeated = () => findRepeat(engine, idempotencyKey, requestHash);
    const known = await repeated();
    if (known) return known;

    const request = {
      ...withDefaults(asked, await savedDefaults(engine.db), await savedSpending(engine.db.prisma)),
      elsewhere: await offeredElsewhere(engine),
    };
    const { dir, fresh, adopt } = await openingOf(engine, request);
    const state = await readStateFile(dir);
    const rival = await rivalOf(engine, state);
    if (rival) throw drivenElsewhere(dir, rival);
    if (state) await followFolder(engine, dir, state);
    const last = await lastRunIn(engine, dir, state);
    const replaced = last && givesWay(last.run, request) ? last.run : null;
    if (last && !last.run.closed && !replaced) return resumeKnown(engine, last.run, request);
    const endedHere = last !== undefined && state !== null && last.run.startedAt === Date.parse(state.startedAt);
    const unfinished = state !== null && isUnfinished(state) && !endedHere && !request.fresh;
    if (!unfinished && onlyResumes(request) && endedHere) return { id: last.run.id, how: 'finished' };

    if (unfinished) refuseToAdopt(dir, state, request);
    const opened = unfinished ? { run: await adopt(state) } : await fresh(state);
    const { run } = opened;
    if (staysHome(run)) await requireTools(run.settings, run.parse);
    if (replaced) await cancelAndWait(engine, replaced.id);
    // Before the first of Zeus's files is written, so that none ever shows in the user's `git status`.
    if (run.kind !== 'build') await excludeOwnFiles(projectOf(run).repo);
    if (state && !unfinished) await archiveViews(dir, stampOf(run));
    if (await engine.start(opened, { idempotencyKey, requestHash }))
      return { id: run.id, how: unfinished ? 'resumed' : 'new' };
    const raced = await repeated();
    if (raced) return raced;
    throw new Problem(409, 'folder_in_use', `Another run has just started in ${dir}.`);
  });
}

const onlyResumes = ({ kind, description }: RunRequest) => kind === 'build' && !description;

async function findRepeat(engine: Engine, idempotencyKey: string | undefined, hash: string): Promise<Started | null> {
  const [earlier] = idempotencyKey ? await findRuns(engine.db, { idempotencyKey }) : [];
  if (!earlier) return null;
  if (earlier.requestHash === hash) return { id: earlier.run.id, how: 'repeated' };
  throw new Problem(422, 'idempotency_key_reused', 'This Idempotency-Key was already used for a different request.');
}

interface Held {
  kind: Run['kind'];
  description: string;
  phase: string;
  /** A milestone run's plan, and the phases of it that the run is about. */
  plan?: { file?: string; phases: (string | undefined)[]; all?: boolean; apply?: boolean } & Partial<Choices>;
  design?: Run['design'];
}

/** Whether a request can be taken to mean the unfinished run that its folder holds. */
function means(request: RunRequest, { kind, description, plan, design }: Held): boolean {
  if (request.fresh || request.kind !== kind) return false;
  if (request.kind === 'build') return !request.description || request.description === description;
  if (request.kind === 'design')
    return (
      !design || !request.baseline || (request.baseline === design.baseline.source && request.route === design.route)
    );
  const sameFile = !request.file || `/${request.file}`.endsWith(`/${plan?.file}`);
  const samePhase = !request.phase || (plan?.phases.includes(request.phase) ?? false);
  return sameFile && samePhase && !asksOtherwise(request, plan);
}

/** Whether going on with the unfinished run would drop a choice that the request makes. */
function asksOtherwise({ skip, tiers, all, apply, digest }: MilestoneRequest, held: Held['plan']): boolean {
  // Without a preview, `all` is false wherever it was not said.
  const saysAll = all || digest !== undefined;
  const pairs = [
    [skip && new Set(skip), new Set(held?.skip)],
    [tiers, held?.tiers ?? {}],
    [saysAll ? all : undefined, held?.all ?? false],
    [apply, held?.apply ?? apply],
  ];
  return pairs.some(([asked, kept]) => asked !== undefined && !isDeepStrictEqual(asked, kept));
}

function inUse(dir: string, { kind, phase }: Held, way: string): Problem {
  const resume = kind === 'build' ? 'Leave the description out to resume it' : `Resume it with "zeus ${kind}" alone`;
  const held = kind === 'build' ? 'run' : `${kind} run`;
  return new Problem(
    409,
    'folder_in_use',
    `${dir} holds an unfinished ${held}, in its ${phase} phase. ${resume}, or ${way}.`,
  );
}

async function resumeKnown(engine: Engine, run: Run, request: RunRequest): Promise<Started> {
  if (isOver(run)) {
    await engine.request(run.id, { type: 'tick' });
    throw new Problem(
      409,
      'folder_in_use',
      `A cancelled run is still cleaning up in ${run.dir}. Try again in a moment.`,
    );
  }
  const { file, upcoming, rounds = [], all, choices } = run.milestone ?? {};
  const phases = [upcoming, ...rounds].map((round) => round?.phase.id);
  const held = { ...run, plan: { file, phases, all, apply: run.settings.apply ?? false, ...choices } };
  const isMeant = means(request, held) || (onlyResumes(request) && !request.fresh);
  if (!isMeant) throw inUse(run.dir, held, `end it with "zeus cancel ${run.id}"`);
  await engine.request(run.id, { type: 'resume' });
  return { id: run.id, how: 'resumed' };
}

/** A run that only awaits its first confirmation has done nothing, so a confirmed request takes its place. */
const givesWay = (run: Run, request: RunRequest) =>
  request.kind === 'milestone' &&
  request.yes &&
  run.agentCalls === 0 &&
  openDecisions(run).some(({ kind }) => kind === 'confirm_phase');

/** Waits until the run has given up its folder. If it takes too long, the new run is refused as a second one there. */
async function cancelAndWait(engine: Engine, id: string): Promise<void> {
  await engine.request(id, { type: 'cancel' });
  const deadline = Date.now() + CLOSE_PATIENCE_MS;
  while (!(await getRun(engine.db, id)).run.closed && Date.now() < deadline) await sleep(50);
}

function refuseToAdopt(dir: string, state: StateFile, request: RunRequest): void {
  const held = { ...state, phase: state.currentPhase, plan: { ...state.milestone, phases: [state.milestone?.phase] } };
  if (!means(request, held)) throw inUse(dir, held, 'start anew with --fresh');
  // A file in a folder is not the user's choice of an agent that costs money.
  if (!request.agent && state.agent && state.agent !== 'starter') {
    throw new Problem(
      400,
      'agent_needed',
      `The run in ${dir} used the agent "${state.agent}". Name one with --agent to resume it.`,
    );
  }
}
