import type { NewRun } from '../../core/rules/new-run.ts';
import { newRun } from '../../core/rules/new-run.ts';
import { readProjectConfig } from '../../project/checks/project-config.ts';
import { readAttachments } from '../../shared/api/attachments.ts';
import type { Located } from '../../shared/folders/existing-project.ts';
import { existingBasics, locate } from '../../shared/folders/existing-project.ts';
import { baseOf } from '../../shared/folders/run-branch.ts';
import { createBranch, freeBranchName } from '../../system/git/repository.ts';
import type { Opening } from '../kind.ts';
import type { AskRequest } from './request.ts';
import type { Ask } from './state.ts';

async function freshRun(project: Located, request: AskRequest): Promise<NewRun> {
  const { repo, dir } = project;
  const { description, errand } = request;
  const [config, files] = [await readProjectConfig(dir), await readAttachments(request.attachments)];
  const given = await existingBasics(
    project,
    { ...request, contest: undefined, pr: undefined, draftPr: undefined },
    { title: description, stack: null },
  );
  const start = await baseOf(project, { ...request, uncommitted: !request.base }, config);
  const run = newRun({
    ...{ ...given, ...start, config },
    own: { earlier: errand?.earlier ?? [], attachments: files.names } satisfies Ask,
    branch: await freeBranchName(repo, 'question'),
    startedAt: Date.now(),
  });
  return { run, artifacts: files.artifacts, begin: () => createBranch(repo, run, start.base) };
}

export async function open(home: string, request: AskRequest): Promise<Opening> {
  const project = await locate(home, request);
  return { dir: project.dir, fresh: () => freshRun(project, request) };
}
