import { join } from 'node:path';
import { agents } from '../../agents/index.ts';
import type { BuildRequest } from '../../api/request.ts';
import { readProjectConfig } from '../../checks/project-config.ts';
import { parseDescription } from '../../descriptions/parse.ts';
import { landedTasks } from '../../git/refs.ts';
import { freeBranchName } from '../../git/repository.ts';
import { Problem } from '../../messages/problem.ts';
import { adoptedFrom, basics, settingsOf } from '../../projects/basics.ts';
import { canonical, refuseOtherFiles, unusedFolder } from '../../projects/folder.ts';
import { requireToolchains } from '../../projects/preflight.ts';
import type { StateFile } from '../../projects/state-file.ts';
import { newRun } from '../../rules/new-run.ts';
import type { Run } from '../../rules/run.ts';
import { agentOfRole } from '../../rules/settings.ts';
import { type Request, saidIn, understand } from './understanding.ts';

export function chooseFolder(home: string, { dir, description }: BuildRequest): Promise<string> {
  if (dir) return canonical(dir);
  if (!description) throw new Problem(400, 'invalid', 'Give a description, or the folder of a run to resume.');
  return canonical(unusedFolder(join(home, 'projects'), parseDescription(description).projectName));
}

async function buildBasics(dir: string, wanted: Request, request: BuildRequest) {
  const config = await readProjectConfig(dir);
  const [settings, parse, { stack }] = [settingsOf(request), understand(wanted), saidIn(wanted)];
  const implementer = agents[agentOfRole(settings, 'implementer')];
  if (implementer.usesModel) await requireToolchains(stack, request.elsewhere);
  else if (wanted.followUp) throw new Problem(400, 'agent_needed', 'A follow-up needs an agent with a model.');
  const caveats = implementer.caveats?.(parse.projectType, stack) ?? [];
  const followUp = wanted.followUp && { ...wanted.followUp, scenarios: [], specs: [] };
  return {
    ...(await basics(dir, wanted.description, settings, parse, request.elsewhere)),
    config,
    caveats,
    followUp,
    corrections: wanted.corrections,
  };
}

/** Whether the folder has any task of the run. A follow-up of which it has none is no part of the project. */
async function isApplied(dir: string, { startedAt }: StateFile): Promise<boolean> {
  const landed = await landedTasks({ dir, branch: '', startedAt: Date.parse(startedAt) }, 'HEAD', []).catch(() => ({}));
  return Object.keys(landed).some((key) => !key.startsWith('@'));
}

/** A follow-up takes over what its folder's run was asked for. */
async function wantedBy(
  { description = '', corrections, followUp }: BuildRequest,
  dir: string,
  earlier: StateFile | null,
): Promise<Request> {
  if (!followUp) return { description, corrections };
  if (earlier?.kind !== 'build')
    throw new Problem(409, 'nothing_to_follow', `There is no build run to follow up in ${dir}.`);
  const isMoot = earlier.followUp && !(await isApplied(dir, earlier));
  const requests = [...(earlier.followUp?.requests ?? []), ...(isMoot ? [] : [earlier.description])];
  return { description, corrections: corrections ?? earlier.corrections, followUp: { requests } };
}

export async function freshBuildRun(dir: string, earlier: StateFile | null, request: BuildRequest): Promise<Run> {
  if (!request.description) {
    throw earlier
      ? new Problem(409, 'already_finished', `The run in ${dir} has ended. Give a description to start another.`)
      : new Problem(400, 'nothing_to_resume', `There is no run to resume in ${dir}. Give a description to start one.`);
  }
  // Only a build run's state file shows that the folder is one that Zeus made.
  if (earlier?.kind !== 'build') await refuseOtherFiles(dir);
  const given = await buildBasics(dir, await wantedBy(request, dir, earlier), request);
  return newRun({ ...given, branch: await freeBranchName(dir, given.parse.projectName), startedAt: Date.now() });
}

/** A run that only its state file knows. What it had finished is read from git when it starts. */
export async function adoptedBuildRun(dir: string, state: StateFile, request: BuildRequest): Promise<Run> {
  const given = await buildBasics(dir, state, request);
  return newRun({ ...given, ...(await adoptedFrom(dir, state, `zeus/${given.parse.projectName}`)) });
}
