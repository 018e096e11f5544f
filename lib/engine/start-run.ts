import { createHash, randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { agents } from '../agents/index.ts';
import { DOCS, LOG_FILE } from '../documents/paths.ts';
import { isUnfinished, readStateFile, type StateFile } from '../documents/state-file.ts';
import { withFileLock } from '../file-lock.ts';
import { startingEnv } from '../installation.ts';
import { orMissing, Problem } from '../problem.ts';
import { newRun } from '../rules/new-run.ts';
import { isOver, type Run } from '../rules/run.ts';
import { AGENT_NAMES, type AgentName, agentOfRole, type Settings, settingsSchema } from '../rules/settings.ts';
import { findRuns } from '../store/read-runs.ts';
import { parseDescription } from '../workflows/build/parse/parse.ts';
import { stampOf } from '../workspace/refs.ts';
import { freeBranchName } from '../workspace/repository.ts';
import type { Engine } from './engine.ts';
import { archiveViews, canonical, makeWritable, refuseOtherFiles, unusedFolder } from './folder.ts';
import { requireGit, requireTools } from './preflight.ts';
import type { RunRequest } from './run-request.ts';

export interface Started {
  id: string;
  /** `repeated`: the same idempotency key came before. `finished`: the folder's run has nothing left to do. */
  how: 'new' | 'repeated' | 'resumed' | 'finished';
}

/** Starts the run that a request asks for, or takes up the one that its folder holds. */
export function startRun(engine: Engine, request: RunRequest, idempotencyKey?: string): Promise<Started> {
  return withFileLock(join(engine.home, 'start.lock'), async () => {
    const requestHash = createHash('sha256').update(JSON.stringify(request)).digest('hex');
    const repeated = () => findRepeat(engine, idempotencyKey, requestHash);
    const known = await repeated();
    if (known) return known;

    await requireGit();
    const dir = await chooseFolder(engine, request);
    const state = await readStateFile(dir);
    const [last] = await findRuns(engine.db, { dir });
    if (last && !last.run.closed) return resumeKnown(engine, last.run, request);
    const endedHere = last !== undefined && state !== null && last.run.startedAt === Date.parse(state.startedAt);
    const unfinished = state !== null && isUnfinished(state) && !endedHere && !request.fresh;
    if (!unfinished && !request.description && endedHere) return { id: last.run.id, how: 'finished' };

    const run = await (unfinished ? adoptedRun(dir, state, request) : freshRun(dir, state, request));
    if (await engine.start(run, { idempotencyKey, requestHash }))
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

function chooseFolder(engine: Engine, { dir, description }: RunRequest): Promise<string> {
  if (dir) return canonical(dir);
  if (!description) throw new Problem(400, 'invalid', 'Give a description, or the folder of a run to resume.');
  return canonical(unusedFolder(join(engine.home, 'projects'), parseDescription(description).projectName));
}

function refuseOtherDescription(request: RunRequest, held: string, dir: string, phase: string, way: string): void {
  if (!request.fresh && (!request.description || request.description === held)) return;
  const message = `${dir} holds an unfinished run, in its ${phase} phase. Leave the description out to resume it, or ${way}.`;
  throw new Problem(409, 'folder_in_use', message);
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
  refuseOtherDescription(request, run.description, run.dir, run.phase, `end it with "zeus cancel ${run.id}"`);
  await engine.request(run.id, { type: 'resume' });
  return { id: run.id, how: 'resumed' };
}

/** The agent in `ZEUS_AGENT`, which counts as the user's choice. */
export function savedAgent(): AgentName | undefined {
  const name = startingEnv.ZEUS_AGENT;
  const agent = AGENT_NAMES.find((candidate) => candidate === name);
  if (name && !agent) throw new Problem(400, 'invalid', `ZEUS_AGENT must be one of ${AGENT_NAMES.join(', ')}.`);
  return agent;
}

async function basics(dir: string, description: string, request: RunRequest) {
  const settings: Settings = settingsSchema.parse({
    ...request,
    agent: request.agent ?? savedAgent() ?? 'starter',
    agentCommand: request.agentCommand ?? (startingEnv.ZEUS_AGENT_COMMAND || undefined),
  });
  const parse = parseDescription(description);
  await requireTools(settings, parse);
  await makeWritable(dir);
  const caveats = agents[agentOfRole(settings, 'implementer')].caveats?.(description) ?? [];
  const judges = (['architect', 'reviewer'] as const).filter((role) => agents[agentOfRole(settings, role)].usesModel);
  return { id: randomBytes(6).toString('hex'), dir, description, settings, parse, caveats, judges };
}

async function freshRun(dir: string, earlier: StateFile | null, request: RunRequest): Promise<Run> {
  if (!request.description) {
    throw earlier
      ? new Problem(409, 'already_finished', `The run in ${dir} has ended. Give a description to start another.`)
      : new Problem(400, 'nothing_to_resume', `There is no run to resume in ${dir}. Give a description to start one.`);
  }
  if (!earlier) await refuseOtherFiles(dir);
  const given = await basics(dir, request.description, request);
  const run = newRun({ ...given, branch: await freeBranchName(dir, given.parse.projectName), startedAt: Date.now() });
  if (earlier) await archiveViews(dir, stampOf(run));
  return run;
}

/** A run that only its state file knows. What it had finished is read from git when it starts. */
async function adoptedRun(dir: string, state: StateFile, request: RunRequest): Promise<Run> {
  const { description, currentPhase, phases } = state;
  refuseOtherDescription(request, description, dir, currentPhase, 'start anew with --fresh');
  // A file in a folder is not the user's choice of an agent that costs money.
  if (!(request.agent ?? savedAgent()) && state.agent && state.agent !== 'starter') {
    throw new Problem(
      400,
      'agent_needed',
      `The run in ${dir} used the agent "${state.agent}". Name one with --agent to resume it.`,
    );
  }
  const given = await basics(dir, description, request);
  return newRun({
    ...given,
    ...(state.usage && { usage: state.usage }),
    branch: state.branch ?? `zeus/${given.parse.projectName}`,
    startedAt: Date.parse(state.startedAt),
    errors: state.errors.map((error) => ({ ...error, at: Date.parse(error.at) })),
    adopted: {
      phase: currentPhase,
      planned: phases.planning.status === 'completed',
      implemented: phases.implementation.status === 'completed',
      log: (await readFile(join(dir, DOCS, LOG_FILE), 'utf8').catch(orMissing)) ?? '',
    },
  });
}
