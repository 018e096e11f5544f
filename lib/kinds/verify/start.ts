import { join } from 'node:path';
import { say, wordsOf } from '../../core/messages/index.ts';
import { Problem } from '../../core/messages/problem.ts';
import { fewOf } from '../../core/rules/checks.ts';
import type { NewRun } from '../../core/rules/new-run.ts';
import { newRun } from '../../core/rules/new-run.ts';
import { wantsPull } from '../../core/rules/phases/publishing.ts';
import type { ProjectConfig } from '../../core/rules/state/project.ts';
import { isOver } from '../../core/rules/state/statuses.ts';
import { FRESH_MS } from '../../project/checks/memory/measure.ts';
import { digestOfPaths } from '../../project/checks/stacks/install-inputs.ts';
import { digestOf } from '../../project/checks/stacks/stack.ts';
import { settingsOf } from '../../shared/folders/basics.ts';
import type { Located } from '../../shared/folders/existing-project.ts';
import { existingBasics, locate, stackOf } from '../../shared/folders/existing-project.ts';
import { slugOf } from '../../shared/folders/slug.ts';
import { currentBranch } from '../../system/git/checkout.ts';
import { COMMIT_ID } from '../../system/git/folders.ts';
import { changedPaths, treeOfCommit } from '../../system/git/git.ts';
import { readGrants } from '../../system/git/grants.ts';
import { privateFiles } from '../../system/git/private-files.ts';
import { createBranch, freeBranchName } from '../../system/git/repository.ts';
import { startingEnv, VERSION } from '../../system/machine/installation.ts';
import { reachesOut } from '../../system/sandbox/sandbox.ts';
import type { Opening } from '../kind.ts';
import { configFor } from './config.ts';
import { verifySays } from './messages/index.ts';
import type { VerifyRequest } from './request.ts';
import { isWhole } from './rules/remarks.ts';
import type { Verify, VerifyRun } from './state.ts';
import type { Found } from './subject.ts';
import { findSubject } from './subject.ts';

/** Without a review or a fix no agent is called, so none has to be installed or chosen. */
const NO_AGENT = {
  agent: 'starter',
  model: undefined,
  roles: {},
  fallbackAgent: undefined,
  alsoAgents: undefined,
} as const;

/** Null where the verdict may rest on what Zeus can't see, or the run is to do more than give it. */
async function questionOf(project: Located, request: VerifyRequest, { subject, said }: Found, config: ProjectConfig) {
  const { repo } = project;
  const { review, fix, refactoring, description, limits, errand } = request;
  const grants = await readGrants(repo);
  if (fix || errand || wantsPull({ settings: settingsOf(request) }) || reachesOut(grants)) return null;
  const copied = (await privateFiles(project, config.copy ?? [])).map((path) => join(repo, path));
  return digestOf(
    JSON.stringify([
      [VERSION, startingEnv.PATH, grants, config, await digestOfPaths(repo, copied), limits],
      [subject.base, await treeOfCommit(repo, subject.commit), refactoring],
      review && [request.agent, request.model, request.roles, description ?? said],
    ]),
  );
}

/** A verdict that a fault of the machine or of an agent may have shaped does not serve again. */
function isSound(run: VerifyRun): boolean {
  if (!isOver(run)) return true;
  const isRecent = Date.now() - run.startedAt < FRESH_MS;
  const hasRun = run.project.checks.every(({ standing, timedOut }) => standing !== 'blind' && !timedOut);
  return run.status === 'finished' && isRecent && hasRun && run.tasks.every(isWhole);
}

async function freshRun(
  project: Located,
  request: VerifyRequest,
  found: Found,
  config: ProjectConfig,
  own: Verify,
): Promise<NewRun> {
  const { repo } = project;
  const { subject, title, hasUncommitted } = found;
  const name = subject.ref?.replace(COMMIT_ID, (id) => id.slice(0, 8)) ?? (await currentBranch(repo)) ?? 'HEAD';
  const shown = hasUncommitted ? verifySays.filesOnDisk : name;
  const heading = wordsOf(verifySays.title({ name: shown }), request.language ?? 'en');
  const needsModel = request.review || request.fix;
  // A manifest that the work has broken is a finding, and no reason to refuse the run.
  const stack = await stackOf(project, config).catch((error) =>
    error instanceof Problem ? null : Promise.reject(error),
  );
  const about = { title: title ? `${heading}: ${title}` : heading, stack, needsModel };
  const run = newRun({
    ...(await existingBasics(project, { ...request, contest: undefined, ...(!needsModel && NO_AGENT) }, about)),
    ...{ config, own, hasUncommitted },
    base: subject.commit,
    branch: await freeBranchName(repo, `${request.fix ? 'fix' : 'verify'}-${slugOf(name.replace(/.*\//, ''))}`),
    readsOutsiders: subject.pull !== null,
    startedAt: Date.now(),
  });
  return { run, begin: () => createBranch(repo, run, subject.commit) };
}

export async function open(home: string, request: VerifyRequest): Promise<Opening> {
  const project = await locate(home, request);
  const { errand } = request;
  const found = await findSubject(project, { ...request, ref: request.ref ?? errand?.from });
  const { subject, title, said, leftOut = [] } = found;
  if (errand?.from && errand.from !== subject.commit)
    throw new Problem(409, 'conflict', say.git.movedMeanwhile({ branch: subject.ref ?? '' }));
  const isOnOwnBranch = subject.branch !== null && subject.branch !== subject.onto;
  if (wantsPull({ settings: settingsOf(request) }) && subject.pull === null && !isOnOwnBranch)
    throw new Problem(409, 'commit_first', verifySays.commitFirst);

  const { config, notes } = await configFor(project, subject);
  const question = await questionOf(project, request, found, config);
  const own: Verify = {
    ...{ subject, title, said, question },
    namedBase: request.base,
    request: request.description ?? null,
    isEmpty: (await changedPaths(project.repo, subject.base, subject.commit)).length === 0,
    isRefactoring: request.refactoring,
    wantsFix: request.fix,
    notes: [...notes, ...(leftOut.length > 0 ? [verifySays.leftOut({ files: fewOf(leftOut) })] : [])],
  };
  return {
    dir: project.dir,
    fresh: () => freshRun(project, request, found, config, own),
    isAnsweredBy: (run) =>
      question !== null && (run as VerifyRun).own.question === question && isSound(run as VerifyRun),
  };
}
