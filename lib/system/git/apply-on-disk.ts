// Applies a run that began at the user's uncommitted files. Their index and their commits stay as they are.

import { join } from 'node:path';
import { say } from '../../core/messages/index.ts';
import type { Message } from '../../core/messages/message.ts';
import { sentences } from '../../core/messages/message.ts';
import type { JobResults } from '../../core/rules/jobs.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { plainFile } from '../machine/plain-file.ts';
import { flush } from '../machine/power.ts';
import type { CheckJoined } from './apply.ts';
import { aboutFiles, applyBranch, replayed } from './apply.ts';
import { commitsBeyond } from './checkout.ts';
import { changedPaths, git, gitPaths, gitSays, tipOf, tryGit } from './git.ts';
import type { OwnIndex } from './on-disk.ts';
import { commitOn, stageDisk, withOwnIndex } from './on-disk.ts';
import { changeRefs, workRefsOf } from './refs.ts';
import type { Pool } from './worktrees.ts';

/** Returns why git refuses, if it does. It writes nothing where a file is no longer as `from` has it. */
async function writeChanges(repo: string, env: OwnIndex, from: string, to: string): Promise<Message | null> {
  const added = await gitPaths(repo, ['diff', '--name-only', '--no-renames', '--diff-filter=A', '-z', from, to]);
  // Git would overwrite one that it ignores.
  const inTheWay = added.filter((path) => plainFile(join(repo, path)));
  if (inTheWay.length > 0) return say.git.wouldOverwrite({ files: inTheWay.slice(0, 20).join(', ') });
  await tryGit(repo, ['update-index', '-q', '--refresh'], { env });
  const { ok, error } = await tryGit(repo, ['read-tree', '-m', '-u', from, to], { env });
  if (!ok) return /not uptodate/.test(error) ? say.git.changedMeanwhile : gitSays(error);
  for (const path of await changedPaths(repo, from, to)) if (plainFile(join(repo, path))) await flush(join(repo, path));
  return null;
}

/** Once the user has committed their work, the run's commits go on top of that as any run's would. */
export function applyOnDisk(pool: Pool, run: Run, check: CheckJoined): Promise<JobResults['apply']> {
  const [{ repo }, { branch, base: own = '', forkedAt: base = own }] = [pool, run];
  return withOwnIndex(repo, async (env) => {
    const [head, tip] = [await git(repo, ['rev-parse', 'HEAD']), await tipOf(repo, branch)];
    const now = await commitOn(repo, head, (await stageDisk(pool, pool.copy, env)).tree);
    if (now === head) return applyBranch(pool, run, check);

    const target = await replayed(pool, now, await commitsBeyond(repo, base, tip));
    if (Array.isArray(target))
      return {
        ok: false,
        message: say.git.conflictsOnDisk({ branch, files: target.join(', '), base: base.slice(0, 8) }),
      };
    if (target === now) return { ok: true, message: say.git.nothingToApply({ branch }) };
    const checked = (await changedPaths(repo, tip, target)).length === 0 ? null : await check(now, target);
    if (checked && !checked.ok) return { ok: false, message: say.git.notApplied({ branch, cause: checked.message }) };

    // The files that are about to be rewritten are in no commit of the user's, and a kill may leave one empty.
    await changeRefs(repo, [`update ${workRefsOf(run)}/before-apply.${now.slice(0, 8)} ${now}`]);
    const refusal = await writeChanges(repo, env, now, target);
    if (refusal !== null) return { ok: false, message: say.git.notApplied({ branch, cause: refusal }) };
    return {
      ok: true,
      message: sentences(
        say.git.applied({ branch }),
        say.git.appliedOnDisk,
        checked?.message,
        await aboutFiles(repo, now, target),
      ),
    };
  });
}
