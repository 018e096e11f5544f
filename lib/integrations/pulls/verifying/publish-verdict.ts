// Puts a verdict on somebody else's work on its pull request. Zeus does not look after that pull request afterwards.

import { say } from '../../../core/messages/index.ts';
import { Fault } from '../../../core/messages/problem.ts';
import type { JobResults } from '../../../core/rules/jobs.ts';
import type { Run } from '../../../core/rules/state/run.ts';
import type { PostedVerdict } from '../../../kinds/kind.ts';
import type { Pull } from '../../../project/forges/forge.ts';
import type { OnForge } from '../../../project/forges/remotes.ts';
import { requireForge } from '../../../project/forges/remotes.ts';
import { fetchBranch, push } from '../../../project/forges/transfer.ts';
import type { Engine } from '../../../service/engine/engine.ts';
import { writerOf } from '../../../shared/reports/writer.ts';
import { findCommit } from '../../../system/git/git.ts';
import { projectOf } from '../../../system/git/project.ts';
import { forPosting } from '../description.ts';
import { fillTemplate, templateAt } from '../template.ts';
import { asStatus } from '../verdict.ts';
import { keepVerdictComment } from './comment.ts';

const MAX_TEXT = 35_000;

async function openFor(remotes: OnForge, run: Run, verdict: PostedVerdict, branch: string): Promise<Pull> {
  const { forge, repo } = remotes;
  const { title, summary, onto, commit } = verdict;
  const [{ text }, nothing] = [writerOf(run.settings), { heading: '', text: '' }];
  const body = fillTemplate(await templateAt(repo, commit), {
    // The words are the user's own, and may well close an issue.
    what: { heading: text(say.pull.what), text: summary },
    ...{ why: nothing, closes: nothing },
    proof: { heading: text(say.pull.proof), text: forPosting(run, verdict.text, MAX_TEXT) },
  });
  const isThere = onto && (await fetchBranch(remotes, remotes.upstream, onto));
  const base = (isThere && onto) || (await forge.defaultBranch());
  return forge.openPull({ branch, base, title, body, isDraft: run.settings.draftPr ?? false });
}

/** Safe to repeat. A pull request that has moved on keeps the comment on its newer commit. */
export async function publishVerdict(engine: Engine, run: Run, verdict: PostedVerdict): Promise<JobResults['publish']> {
  const remotes = await requireForge(projectOf(run).repo);
  const [{ forge, repo }, { commit, pull: number, result, headline }] = [remotes, verdict];
  const branch = verdict.branch ?? '';
  if (number === null) {
    if ((await findCommit(repo, `refs/heads/${branch}`)) !== commit)
      throw new Fault(say.git.movedMeanwhile({ branch }));
    await push(remotes, { branch }, branch);
  }
  const known = number === null ? await forge.findPull(branch) : await forge.pull(number);
  const pull = known ?? (await openFor(remotes, run, verdict, branch));
  if (known && (number === null || known.head === commit))
    await keepVerdictComment(engine, forge, known, forPosting(run, verdict.text, MAX_TEXT));
  const [{ verdict: shown }, text] = [await forge.ci(commit, pull.number), asStatus(run, headline)];
  if (shown && shown.text !== text) await shown.post({ isProved: result === 'SUCCESS', text });
  return { pushed: { pullRequest: pull.url, branch: branch || undefined } };
}
