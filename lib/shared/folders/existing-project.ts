// What the kinds of run share that work in a repository which the user already has.

import { basename } from 'node:path';
import { say } from '../../core/messages/index.ts';
import { Problem } from '../../core/messages/problem.ts';
import { chosenAgents } from '../../core/rules/settings.ts';
import type { ProjectConfig } from '../../core/rules/state/project.ts';
import { allCommands, stackIn } from '../../project/checks/checks.ts';
import { BrokenManifest } from '../../project/checks/packages.ts';
import type { Stack } from '../../project/checks/stacks/detect.ts';
import { toolsIn } from '../../project/checks/stacks/toolchains.ts';
import { currentBranch, findProject } from '../../system/git/checkout.ts';
import { ensureClone } from '../../system/git/clone.ts';
import type { Project } from '../../system/git/project.ts';
import type { RunRequest } from '../api/request.ts';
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

export async function existingBasics(
  { dir, repo, subfolder }: Located,
  request: RunRequest,
  {
    title,
    stack,
    needsBrowser = false,
    needsModel = true,
  }: { title: string; stack: Stack | null; needsBrowser?: boolean; needsModel?: boolean },
) {
  const settings = settingsOf(request);
  if (needsModel && chosenAgents(settings).includes('starter')) {
    const message = say.project.needsModel({ kind: request.kind });
    throw new Problem(400, 'agent_needed', message);
  }
  if (stack) await requireProjectTools(stack, request.elsewhere);
  return {
    ...(await basics(dir, title, settings, needsBrowser, request.elsewhere)),
    name: basename(dir),
    kind: request.kind,
    tools: stack ? toolsIn(allCommands(stack)) : [],
    subfolder,
    startedOn: await currentBranch(repo),
  };
}
