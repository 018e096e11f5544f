import { oneLine } from '../../core/messages/markdown.ts';
import { Problem } from '../../core/messages/problem.ts';
import { type NewRun, newRun } from '../../core/rules/new-run.ts';
import { CONFIG_FILE } from '../../core/rules/paths.ts';
import { readProjectConfig } from '../../project/checks/project-config.ts';
import { quoteIssue } from '../../project/forges/quoting.ts';
import { requireForge } from '../../project/forges/remotes.ts';
import { visibleText } from '../../project/forges/text.ts';
import { readAttachments } from '../../shared/api/attachments.ts';
import { existingBasics, type Located, locate, stackOf } from '../../shared/folders/existing-project.ts';
import { baseOf, branchFor } from '../../shared/folders/run-branch.ts';
import { slugOf } from '../../shared/folders/slug.ts';
import { uncommittedPaths } from '../../system/git/on-disk.ts';
import { fromTop } from '../../system/git/project.ts';
import type { Opening } from '../kind.ts';
import { beginBranch } from './branch.ts';
import { changeSays } from './messages/index.ts';
import { titleOf } from './naming.ts';
import { type ChangeRequest, ISSUE } from './request.ts';
import { type Change, ISSUE_ARTIFACT } from './state.ts';

const MOST_NAMED = 20;

/** The issue as it is now. Later edits of it change nothing. */
async function readIssue(repo: string, given: string) {
  const [, address, digits] = ISSUE.exec(given) ?? [];
  const [{ forge, place }, number] = [await requireForge(repo), Number(digits)];
  const own = `${place?.url}/${place?.path}`;
  if (address && address.toLowerCase() !== own.toLowerCase())
    throw new Problem(422, 'other_repository', changeSays.issueElsewhere({ address, own }));
  const found = await forge.issue(number);
  if (!found) throw new Problem(422, 'no_such_issue', changeSays.noSuchIssue({ number, own }));
  const bytes = Buffer.from(await quoteIssue(forge, found));
  return {
    issue: { number, title: oneLine(visibleText(found.title)), url: found.url },
    artifact: { name: ISSUE_ARTIFACT, mediaType: 'text/markdown', bytes },
  };
}

/** The config is read from the disk, and so is never left behind. */
const leftBehind = async (project: Located) =>
  (await uncommittedPaths(project.repo)).filter((path) => path !== fromTop(project, CONFIG_FILE)).slice(0, MOST_NAMED);

async function freshChangeRun(project: Located, request: ChangeRequest): Promise<NewRun> {
  const { dir, repo } = project;
  const { description = null, errand } = request;
  const named = request.issue ?? errand?.issue?.toString();
  if (!description && !named) throw new Problem(400, 'invalid', changeSays.nothingAsked);
  if (request.uncommitted && request.base) throw new Problem(400, 'invalid', changeSays.uncommittedAndBase);
  const { issue = null, artifact } = named ? await readIssue(repo, named) : {};
  const files = await readAttachments(request.attachments);
  const title = titleOf(issue?.title ?? description ?? '');
  const config = await readProjectConfig(dir);
  const about = {
    title: issue ? `#${issue.number} ${issue.title}` : (description ?? ''),
    stack: await stackOf(project, config),
  };
  const given = await existingBasics(project, request, about);
  const { base, startedOn, hasUncommitted } = await baseOf(project, request, config);
  const isFromHead = !request.base && !request.uncommitted && !errand?.from && !errand?.after;
  const branch = await branchFor(repo, request, base, slugOf(title, issue?.number) || 'change');
  const own: Change = {
    ...{ title, issue, request: description, wantsPlan: request.plan, attachments: files.names },
    ...{
      cause: errand?.cause ?? null,
      earlier: errand?.earlier ?? [],
      parts: errand?.parts,
      prepared: errand?.prepared,
      choice: errand?.choice,
      uncommitted: isFromHead ? await leftBehind(project) : undefined,
    },
  };
  const run = newRun({
    ...given,
    config,
    own,
    base,
    branch,
    startedOn,
    hasUncommitted,
    forkedAt: errand?.forkedAt,
    readsOutsiders: issue !== null || errand?.parts !== undefined,
    startedAt: Date.now(),
  });
  return {
    run,
    artifacts: [...(artifact ? [artifact] : []), ...files.artifacts],
    begin: () => beginBranch(repo, run, base),
  };
}

export async function open(home: string, request: ChangeRequest): Promise<Opening> {
  const project = await locate(home, request);
  return { dir: project.dir, fresh: () => freshChangeRun(project, request) };
}
