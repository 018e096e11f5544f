// A person prefers another entry to the one that has landed. The exchange is checked and reviewed like any change.

import { english, say } from '../../core/messages/index.ts';
import { Problem } from '../../core/messages/problem.ts';
import { entriesOf, entryNumberOf } from '../../core/rules/contests/entries.ts';
import { commitOf } from '../../core/rules/outcome.ts';
import { findTask } from '../../core/rules/run.ts';
import type { Run } from '../../core/rules/state/run.ts';
import type { Engine } from '../../service/engine/engine.ts';
import { commitTree, diffOf, findCommit, git, tryGit } from '../../system/git/git.ts';
import { projectOf } from '../../system/git/project.ts';
import { workRef } from '../../system/git/refs.ts';
import { followUp } from './follow-up.ts';

/** A commit on `onto` with these changes made in turn. Null where they conflict, or git is before 2.38. */
async function changed(repo: string, onto: string, changes: [from: string, to: string][]): Promise<string | null> {
  let tree = `${onto}^{tree}`;
  for (const [from, to] of changes) {
    const sides = await Promise.all([tree, `${to}^{tree}`].map((side) => commitTree(repo, side, [from], 'One side')));
    const { ok, stdout } = await tryGit(repo, ['merge-tree', '--write-tree', ...sides]);
    if (!ok) return null;
    tree = stdout;
  }
  return commitTree(repo, tree, [onto], 'Unlanded work');
}

/** `landed` is the task's commit, and `swaps` those that have exchanged its work since. Without `work`, they are undone. */
async function exchange(repo: string, landed: string, swaps: string[], work: string | null) {
  const latest = swaps.at(-1) ?? landed;
  const undoing = (commit: string): [string, string] => [commit, `${commit}^`];
  const undone = swaps.toReversed().map(undoing);
  const fork = work && (await git(repo, ['merge-base', landed, work]));
  const before = await changed(repo, latest, [...undone, undoing(landed)]);
  const commit = await changed(repo, latest, work && fork ? [...undone, undoing(landed), [fork, work]] : undone);
  return commit && before ? { commit, before, diff: await diffOf(repo, commit), replaces: latest } : undefined;
}

/** Returns the id of the follow-up. */
export async function chooseEntry(engine: Engine, run: Run, key: string, number: number): Promise<string> {
  const { repo } = projectOf(run);
  const task = findTask(run, key);
  const landed = task && commitOf(task);
  if (!landed || !task.contest?.winner) throw new Problem(409, 'conflict', say.contest.noWinnerLanded({ task: key }));
  const { winner, swaps = [] } = task.contest;
  const losers = entriesOf(run, task).filter((one) => one.key !== winner && one.attempt.hasWork);
  const chosen = losers.find((entry) => entryNumberOf(entry) === number);
  const isFirst = chosen !== undefined && chosen.key === swaps[0]?.replaced;
  const work = isFirst ? landed : chosen && (await findCommit(repo, workRef(run, chosen.key)));
  if (!chosen || !work) {
    const numbers = losers.map(entryNumberOf).join(', ') || '–';
    throw new Problem(400, 'invalid', say.contest.noSuchLoser({ number, numbers }));
  }
  const commits = swaps.map(({ commit }) => commit);
  const description = `Use entry ${number} for "${english(task.title)}"

Several solutions were written for that task, and one landed as ${commits.at(-1) ?? landed}. I have compared them, and prefer the one in commit ${work}. It is to take the other's place, with its own tests in place of those that landed with the other.`;
  const prepared = await exchange(repo, landed, commits, isFirst ? null : work);
  return followUp(engine, run, {
    description,
    swap: { prepared, choice: { run: run.id, task: key, entry: chosen.key } },
  });
}
