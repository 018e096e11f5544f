// Brings other commits together with the pull request's. That is always a merge, so that no push needs force.

import { say } from '../../../core/messages/index.ts';
import { findCommit, precedes } from '../../../system/git/git.ts';
import { wouldConflict } from '../../../system/git/merge.ts';
import { publishIn } from '../publish.ts';
import { type Concern, fetchBase, fetchHead, isNew, type Look, type Wait, waitFor } from './look.ts';
import { beginRound } from './rounds.ts';

const PUSH_TRIES = 3;

/**
 * The round begins at the other side's commit, and `joins` is its task's work. So the merge is checked against the
 * other side's tests and failures, and that side's own changes are nobody's to answer for.
 */
function mergeRound(look: Look, other: string, from: string, joins: string): Promise<Wait> | Wait {
  const { pull } = look;
  const event = `merge ${from} ${joins}`;
  if (pull.seen.includes(event)) return waitFor('you', say.pull.wait.notMerged({ other }));
  const instructions = `The work is that of the pull request's branch ${pull.branch}, which people may have committed to as well. It is to be merged with ${other}. Keep what each side has done, and add nothing.`;
  const parts = [{ key: '01-merge', title: `Merge ${other} into ${pull.branch}`, instructions, joins }];
  const errand = { cause: 'conflict', from, parts, branch: `${pull.branch}-merge` } as const;
  return beginRound(look, [event], say.pull.round.merge({ other, number: pull.number }), errand);
}

/** Null where the pull request has all of its base. */
export async function mergeBase(look: Look, onlyInConflict: boolean): Promise<Wait | null> {
  const { repo } = look.remotes;
  const [head, base] = [await fetchHead(look), await fetchBase(look)];
  if (await precedes(repo, base, head)) return null;
  if (onlyInConflict && (await wouldConflict(repo, base, head)) === false) return null;
  return mergeRound(look, look.live.base, base, head);
}

export const resolveConflict: Concern = async (look) => (look.live.mayConflict ? mergeBase(look, true) : null);

/** Work that a run could not push: because somebody else had pushed meanwhile, or the remote was away. */
export const pushWhatIsLeft: Concern = async (look) => {
  const { engine, runs, pull, remotes } = look;
  for (const run of runs.filter(({ notPushed }) => notPushed && notPushed.why !== 'declined').reverse()) {
    const [head, tip] = [await fetchHead(look), await findCommit(remotes.repo, `refs/heads/${run.branch}`)];
    if (!tip) continue;
    const isThere = await precedes(remotes.repo, tip, head);
    if (!isThere && !(await precedes(remotes.repo, head, tip)))
      return mergeRound(look, `${remotes.origin}/${pull.branch}`, head, tip);
    const mayTry = isThere || Array.from({ length: PUSH_TRIES }).some((_, nth) => isNew(look, `push ${run.id} ${nth}`));
    const outcome = mayTry && (await publishIn(engine, look, run, false));
    if (!outcome || !('pushed' in outcome))
      return waitFor('you', say.pull.wait.notPushed({ run: run.id, cause: run.notPushed?.cause ?? '' }));
    await engine.send(run.id, { type: 'pushed', ...outcome.pushed });
    return waitFor('ci', say.pull.wait.firstLook);
  }
  return null;
};
