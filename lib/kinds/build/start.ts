import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { agents } from '../../agents/adapters/index.ts';
import { orMissing, Problem } from '../../core/messages/problem.ts';
import { type NewRun, newRun } from '../../core/rules/new-run.ts';
import { agentOfRole, heedsWords } from '../../core/rules/settings.ts';
import { isOwnKey } from '../../core/rules/task.ts';
import { readProjectConfig } from '../../project/checks/project-config.ts';
import { toolsNamedBy } from '../../project/checks/stacks/toolchains.ts';
import { parseDescription } from '../../project/descriptions/parse.ts';
import { readAttachments } from '../../shared/api/attachments.ts';
import { adoptedFrom, basics, settingsOf } from '../../shared/folders/basics.ts';
import { canonical } from '../../shared/folders/folder.ts';
import { requireGit, requireToolchains } from '../../shared/folders/preflight.ts';
import type { StateFile } from '../../shared/folders/state-file.ts';
import { findCommit, pathsIn } from '../../system/git/git.ts';
import { isRepository } from '../../system/git/project.ts';
import { landedTasks } from '../../system/git/refs.ts';
import { freeBranchName } from '../../system/git/repository.ts';
import { workArea } from '../../system/machine/work-folder.ts';
import type { SoleOpening } from '../kind.ts';
import { buildSays } from './messages/index.ts';
import type { BuildRequest } from './request.ts';
import type { Build } from './schema.ts';
import type { BuildRun } from './state.ts';
import { readBuildPart } from './state-file.ts';
import { hasPages, saidIn, understand, type Wanted } from './understanding.ts';

function unusedFolder(parent: string, name: string): string {
  for (let number = 1; ; number += 1) {
    const dir = join(parent, number === 1 ? name : `${name}-${number}`);
    if (!existsSync(dir)) return dir;
  }
}

/** A build run only ever writes to a folder that is empty, or that an earlier run made. */
async function refuseOtherFiles(dir: string): Promise<void> {
  const entries = (await readdir(dir).catch(orMissing)) ?? [];
  const committed = isRepository(dir) && (await findCommit(dir, 'HEAD')) ? await pathsIn(dir, 'HEAD') : [];
  const others = [...new Set([...entries, ...committed])].filter((name) => name !== '.git' && name !== '.DS_Store');
  if (others.length === 0) return;
  const examples = `${others.slice(0, 3).join(', ')}${others.length > 3 ? ', …' : ''}`;
  throw new Problem(409, 'folder_not_empty', buildSays.otherFiles({ dir, examples }));
}

function chooseFolder(home: string, { dir, description }: BuildRequest): Promise<string> {
  if (dir) return canonical(dir);
  if (!description) throw new Problem(400, 'invalid', buildSays.descriptionOrFolder);
  return canonical(unusedFolder(workArea(home, 'projects'), parseDescription(description).projectName));
}

async function buildBasics(dir: string, wanted: Wanted, request: BuildRequest) {
  const config = await readProjectConfig(dir);
  const [settings, parse, { stack }] = [settingsOf(request), understand(wanted), saidIn(wanted)];
  const implementer = agents[agentOfRole(settings, 'implementer')];
  if (implementer.usesModel) await requireToolchains(stack, request.elsewhere);
  else if (wanted.followUp) throw new Problem(400, 'agent_needed', buildSays.followUpNeedsAgent);
  const caveats = implementer.caveats?.(parse.projectType, stack) ?? [];
  const followUp = wanted.followUp && { ...wanted.followUp, scenarios: [], specs: [] };
  const healing = { instructions: '', signatures: [] };
  const own: Build = { parse, followUp, corrections: wanted.corrections, plan: null, replans: 0, healing };
  return {
    ...(await basics(dir, wanted.description, settings, hasPages(parse), request.elsewhere)),
    name: parse.projectName,
    tools: toolsNamedBy(parse.techStack),
    config,
    caveats,
    kind: request.kind,
    own,
  };
}

const isOfBuild = (state: StateFile | null): state is StateFile =>
  state !== null && (state.kind ?? 'build') === 'build';

/** Whether the folder has any task of the run. A follow-up of which it has none is no part of the project. */
async function isApplied(dir: string, { startedAt }: StateFile): Promise<boolean> {
  const landed = await landedTasks({ dir, branch: '', startedAt: Date.parse(startedAt) }, 'HEAD', []).catch(() => ({}));
  return Object.keys(landed).some((key) => !isOwnKey(key));
}

/** A follow-up takes over what its folder's run was asked for. */
async function wantedBy(
  { description = '', corrections, followUp }: BuildRequest,
  dir: string,
  earlier: StateFile | null,
): Promise<Wanted> {
  if (!followUp) return { description, corrections };
  if (!isOfBuild(earlier)) throw new Problem(409, 'nothing_to_follow', buildSays.nothingToFollow({ dir }));
  const before = readBuildPart(dir, earlier);
  const isMoot = before.followUp && !(await isApplied(dir, earlier));
  const requests = [...(before.followUp?.requests ?? []), ...(isMoot ? [] : [earlier.description])];
  return { description, corrections: corrections ?? before.corrections, followUp: { requests } };
}

async function freshBuildRun(dir: string, earlier: StateFile | null, request: BuildRequest): Promise<NewRun> {
  if (!request.description) {
    throw earlier
      ? new Problem(409, 'already_finished', buildSays.runEnded({ dir }))
      : new Problem(400, 'nothing_to_resume', buildSays.nothingToResume({ dir }));
  }
  // Only a build run's state file shows that the folder is one that Zeus made.
  if (!isOfBuild(earlier)) await refuseOtherFiles(dir);
  const given = await buildBasics(dir, await wantedBy(request, dir, earlier), request);
  const { names, artifacts } = await readAttachments(request.attachments);
  if (names.length > 0 && !heedsWords(given.settings, 'planner'))
    throw new Problem(400, 'agent_needed', buildSays.attachmentsNeedAgent);
  const [own, branch] = [{ ...given.own, attachments: names }, await freeBranchName(dir, given.name)];
  return { run: newRun({ ...given, own, branch, startedAt: Date.now() }), artifacts };
}

/** A run that only its state file knows. What it had finished is read from git when it starts. */
async function adoptedBuildRun(dir: string, state: StateFile, request: BuildRequest): Promise<BuildRun> {
  const given = await buildBasics(dir, readBuildPart(dir, state), request);
  return newRun({ ...given, ...(await adoptedFrom(dir, state, `zeus/${given.name}`)) });
}

export async function open(home: string, request: BuildRequest): Promise<SoleOpening> {
  await requireGit();
  const dir = await chooseFolder(home, request);
  const means = ({ description }: { description: string }) =>
    !request.description || request.description === description;
  return {
    dir,
    fresh: (earlier) => freshBuildRun(dir, earlier, request),
    adopt: (state) => adoptedBuildRun(dir, state, request),
    means,
    meansFile: means,
    onlyResumes: !request.description,
  };
}

/** A follow-up is a build run too, so that the earlier scenarios are run again. */
export function followUp({ closed, applied }: BuildRun): object {
  if (!closed || !applied?.ok) throw new Problem(409, 'not_applied', buildSays.applyRunFirst);
  return { followUp: true };
}
