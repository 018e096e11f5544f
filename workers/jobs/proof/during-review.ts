// What a review's job does beside the reviewer's turn: it makes the proof, and keeps the tests that the reviewer leaves.

import { reviewAfter } from '../../../lib/core/rules/claims.ts';
import type { TurnResult } from '../../../lib/core/rules/jobs.ts';
import { givesVerdict } from '../../../lib/core/rules/variants.ts';
import { isSetting, isTest } from '../../../lib/project/checks/file-kinds.ts';
import { totalOf } from '../../../lib/project/checks/proof/quickest.ts';
import { SLOW_MS, UNWATCHED } from '../../../lib/project/checks/run-check.ts';
import { grammarOf } from '../../../lib/project/syntax/parse.ts';
import type { JobContext } from '../../../lib/shared/jobs/context.ts';
import { checkContext, ownTask } from '../../../lib/shared/jobs/context.ts';
import { saveJson } from '../../../lib/shared/jobs/json-artifacts.ts';
import { gitPaths } from '../../../lib/system/git/git.ts';
import { fromProject } from '../../../lib/system/git/project.ts';
import type { Worktree } from '../../../lib/system/git/worktree-list.ts';
import { inside } from '../../../lib/system/machine/inside.ts';
import { logger } from '../../../lib/system/machine/logger.ts';
import { plainFile } from '../../../lib/system/machine/plain-file.ts';
import { masked } from '../../../lib/system/machine/secrets.ts';
import { tryAdditions } from '../landing/old-tests.ts';
import { measureWork, readChecked, type TaskWork, workAt } from './prove-work.ts';

const [MOST_FILES, MAX_BYTES] = [10, 100_000];

/** New files of source code among the tests. The reviewer's other changes are thrown away. */
export async function keepOfferedTests(context: JobContext, { path: top }: Worktree): Promise<string | undefined> {
  const { run, rules, pool, lease } = context;
  const task = ownTask(context);
  if (!task.evidence.checked?.artifact) return undefined;
  const paths = await gitPaths(top, ['ls-files', '--others', '--exclude-standard', '-z']);
  const staged = await gitPaths(top, ['diff', '--cached', '--name-only', '--no-renames', '--diff-filter=A', '-z']);
  const files: [string, string][] = [];
  for (const path of [...paths, ...staged].filter((one) => isTest(one) && grammarOf(one) && !isSetting(one))) {
    const bytes = plainFile(await inside(top, path).catch(() => ''));
    const isAllowed = bytes && bytes.length <= MAX_BYTES && rules.mayChange(run, task, fromProject(pool, path));
    if (isAllowed && masked(String(bytes)) === String(bytes)) files.push([path, String(bytes)]);
  }
  return files.length > 0 ? saveJson(context, `offered-${lease.job}.json.gz`, files.slice(0, MOST_FILES)) : undefined;
}

/** After the proof, slow tests may use the rest of the reviewer's time. Nobody waits for them. */
async function useTheRest(context: JobContext, work: TaskWork): Promise<void> {
  context.signal.throwIfAborted();
  if (!givesVerdict(ownTask(context)) && totalOf((await readChecked(context)).times) >= SLOW_MS)
    await tryAdditions(context, work, { ...checkContext(context), ...UNWATCHED });
}

/** Runs the reviewer's turn, and the trials of the proof at the same time. */
export async function withProof(
  context: JobContext,
  commit: string,
  review: () => Promise<TurnResult>,
): Promise<TurnResult> {
  const task = ownTask(context);
  const { checked } = task.evidence;
  if (task.turn.purpose !== 'review' || !checked) return review();
  const [failed, ended] = [new AbortController(), new AbortController()];
  const until = ({ signal }: AbortController) => ({ ...context, signal: AbortSignal.any([context.signal, signal]) });
  async function prove(known: NonNullable<typeof checked>) {
    const work = await workAt(context, commit);
    const proof = await measureWork(until(failed), work, known);
    await useTheRest(until(ended), work).catch((error) => logger.debug(error));
    return proof;
  }
  const [turn, measured] = await Promise.allSettled([
    review()
      .catch((error) => {
        failed.abort();
        throw error;
      })
      .finally(() => ended.abort()),
    prove(checked),
  ]);
  if (turn.status === 'rejected') throw turn.reason;
  if (measured.status === 'rejected') throw measured.reason;
  const { judgement } = turn.value;
  const said = judgement && 'findings' in judgement ? reviewAfter(task, judgement) : undefined;
  return { ...turn.value, proof: await measured.value(said) };
}
