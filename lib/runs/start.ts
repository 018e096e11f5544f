import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RunRequest } from '../api/request.ts';
import type { Engine } from '../engine/engine.ts';
import { drivenElsewhere, rivalOf } from '../engine/folder-claim.ts';
import { lastRunIn, offeredElsewhere } from '../fleet/home.ts';
import { projectOf } from '../git/project.ts';
import { stampOf } from '../git/refs.ts';
import { excludeOwnFiles } from '../git/repository.ts';
import { kindOf } from '../kinds/index.ts';
import type { Kind, Opening } from '../kinds/kind.ts';
import { Problem } from '../messages/problem.ts';
import { archiveViews, withFolderLock } from '../projects/folder.ts';
import { requireTools } from '../projects/preflight.ts';
import { isUnfinished, readStateFile, type StateFile } from '../projects/state-file.ts';
import { staysHome } from '../rules/fleet/needs.ts';
import type { Phase } from '../rules/run.ts';
import { isOver } from '../rules/run.ts';
import type { Run } from '../rules/state/run.ts';
import { savedDefaults, withDefaults } from '../settings/defaults.ts';
import { findRuns, getRun } from '../store/read-runs.ts';
import { savedSpending } from '../store/spend.ts';
import { followFolder } from './whereabouts.ts';

const CLOSE_PATIENCE_MS = 30_000;

export interface Started {
  id: string;
  /** `repeated`: the same idempotency key came before. `finished`: the folder's run has nothing left to do. */
  how: 'new' | 'repeated' | 'resumed' | 'finished';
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
    const kind = kindOf(request);
    const opening = await kind.open(engine.home, request);
    const { dir } = opening;
    const state = await readStateFile(dir);
    const rival = await rivalOf(engine, state);
    if (rival) throw drivenElsewhere(dir, rival);
    if (state) await followFolder(engine, dir, state);
    const last = await lastRunIn(engine, dir, state);
    const replaced = last?.run.kind === kind.name && opening.replaces?.(last.run) ? last.run : null;
    if (last && !last.run.closed && !replaced) return resumeKnown(engine, last.run, request, opening);
    const endedHere = last !== undefined && state !== null && last.run.startedAt === Date.parse(state.startedAt);
    const unfinished = state !== null && isUnfinished(state) && !endedHere && !request.fresh;
    if (!unfinished && opening.onlyResumes && endedHere) return { id: last.run.id, how: 'finished' };

    if (unfinished) refuseToAdopt(state, request, opening);
    const opened = unfinished ? { run: await opening.adopt(state) } : await opening.fresh(state);
    const { run } = opened;
    if (staysHome(run)) await requireTools(run.settings, run.parse);
    if (replaced) await cancelAndWait(engine, replaced.id);
    // Before the first of Zeus's files is written, so that none ever shows in the user's `git status`.
    if (!kind.workflow.makesProject) await excludeOwnFiles(projectOf(run).repo);
    if (state && !unfinished) await archiveViews(dir, stampOf(run));
    if (await engine.start(opened, { idempotencyKey, requestHash }))
      return { id: run.id, how: unfinished ? 'resumed' : 'new' };
    const raced = await repeated();
    if (raced) return raced;
    throw new Problem(409, 'folder_in_use', `Another run has just started in ${dir}.`);
  });
}

async function findRepeat(engine: Engine, idempotencyKey: string | undefined, hash: string): Promise<Started | null> {
  const [earlier] = idempotencyKey ? await findRuns(engine.db, { idempotencyKey }) : [];
  if (!earlier) return null;
  if (earlier.requestHash === hash) return { id: earlier.run.id, how: 'repeated' };
  throw new Problem(422, 'idempotency_key_reused', 'This Idempotency-Key was already used for a different request.');
}

function inUse(dir: string, { name, isDefault }: Kind, phase: Phase, way: string): Problem {
  const resume = isDefault ? 'Leave the description out to resume it' : `Resume it with "zeus ${name}" alone`;
  const held = isDefault ? 'run' : `${name} run`;
  return new Problem(
    409,
    'folder_in_use',
    `${dir} holds an unfinished ${held}, in its ${phase} phase. ${resume}, or ${way}.`,
  );
}

async function resumeKnown(engine: Engine, run: Run, request: RunRequest, opening: Opening): Promise<Started> {
  if (isOver(run)) {
    await engine.request(run.id, { type: 'tick' });
    throw new Problem(
      409,
      'folder_in_use',
      `A cancelled run is still cleaning up in ${run.dir}. Try again in a moment.`,
    );
  }
  const isMeant = opening.onlyResumes || (run.kind === request.kind && opening.means(run));
  if (request.fresh || !isMeant) throw inUse(run.dir, kindOf(run), run.phase, `end it with "zeus cancel ${run.id}"`);
  await engine.request(run.id, { type: 'resume' });
  return { id: run.id, how: 'resumed' };
}

/** Waits until the run has given up its folder. If it takes too long, the new run is refused as a second one there. */
async function cancelAndWait(engine: Engine, id: string): Promise<void> {
  await engine.request(id, { type: 'cancel' });
  const deadline = Date.now() + CLOSE_PATIENCE_MS;
  while (!(await getRun(engine.db, id)).run.closed && Date.now() < deadline) await sleep(50);
}

function refuseToAdopt(state: StateFile, request: RunRequest, { dir, meansFile }: Opening): void {
  const held = kindOf(state);
  if (held.name !== request.kind || !meansFile(state))
    throw inUse(dir, held, state.currentPhase, 'start anew with --fresh');
  // A file in a folder is not the user's choice of an agent that costs money.
  if (!request.agent && state.agent && state.agent !== 'starter') {
    throw new Problem(
      400,
      'agent_needed',
      `The run in ${dir} used the agent "${state.agent}". Name one with --agent to resume it.`,
    );
  }
}
