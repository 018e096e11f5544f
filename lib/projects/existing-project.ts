// What the kinds of run share that work in a repository which the user already has.

import { basename } from 'node:path';
import type { RunRequest } from '../api/request.ts';
import { allCommands, stackIn } from '../checks/checks.ts';
import { BrokenManifest } from '../checks/packages.ts';
import type { Stack } from '../checks/stacks/detect.ts';
import { toolsIn } from '../checks/stacks/toolchains.ts';
import { currentBranch, findProject } from '../git/checkout.ts';
import { ensureClone } from '../git/clone.ts';
import type { Project } from '../git/project.ts';
import { say } from '../messages/index.ts';
import { Problem } from '../messages/problem.ts';
import { chosenAgents } from '../rules/settings.ts';
import type { Parse, ProjectConfig } from '../rules/state/project.ts';
import { basics, settingsOf } from './basics.ts';
import { requireGit, requireProjectTools } from './preflight.ts';

/** The project that a request names. An address is cloned first. */
export async function locate(home: string, { dir, url }: { dir?: string; url?: string }) {
  await requireGit();
  if ((dir === undefined) === (url === undefined)) throw new Problem(400, 'invalid', say.project.folderOrUrl);
  const source = url === undefined ? { dir: dir ?? '', whyStale: null } : await ensureClone(home, url);
  return { ...(await findProject(source.dir)), whyStale: source.whyStale };
}
export type Located = Awaited<ReturnType<typeof locate>>;

/** As the user's checkout has it. */
export const stackOf = ({ repo, subfolder }: Project, config: ProjectConfig) =>
  stackIn(repo, { subfolder, config, builds: false, isGuest: true }).catch((error) => {
    throw error instanceof BrokenManifest ? new Problem(422, 'manifest_invalid', error.said) : error;
  });

/** Such a run has no description to parse. `type` says whether it needs a browser. */
export async function existingBasics(
  { dir, repo, subfolder }: Located,
  request: RunRequest,
  {
    title,
    stack,
    type,
    needsModel = true,
  }: { title: string; stack: Stack; type: Parse['projectType']; needsModel?: boolean },
) {
  const settings = settingsOf(request);
  if (needsModel && chosenAgents(settings).includes('starter')) {
    const message = say.project.needsModel({ kind: request.kind });
    throw new Problem(400, 'agent_needed', message);
  }
  await requireProjectTools(stack, request.elsewhere);
  const techStack = { frontend: null, backend: null, db: null };
  const parse = { industry: 'general', techStack, features: [], projectType: type, projectName: basename(dir) };
  return {
    ...(await basics(dir, title, settings, parse, request.elsewhere)),
    kind: request.kind,
    tools: toolsIn(allCommands(stack)),
    subfolder,
    startedOn: await currentBranch(repo),
  };
}
