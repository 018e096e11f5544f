// No agent passes a check by changing the check. Work that passes is held against each exam that it had to pass.

import { runChecks, verifyCheck } from '../../../lib/checks/checks.ts';
import {
  type Change,
  changeOfLost,
  changesOfChecks,
  changesOfFiles,
  cutDiff,
  diffIn,
  statusesOf,
} from '../../../lib/checks/exam/changes.ts';
import { lostTests, newFailures } from '../../../lib/checks/results/seen.ts';
import type { Stack } from '../../../lib/checks/stacks/detect.ts';
import { type Command, digestOf } from '../../../lib/checks/stacks/stack.ts';
import { changedPaths, git, LITERAL } from '../../../lib/git/git.ts';
import { fromTop } from '../../../lib/git/project.ts';
import type { Worktree } from '../../../lib/git/worktree-list.ts';
import { projectIn } from '../../../lib/git/worktrees.ts';
import { checkContext, type JobContext, ownTask } from '../../../lib/jobs/context.ts';
import { type Measure, measureAt } from '../../../lib/jobs/measures.ts';
import { removeInside } from '../../../lib/machine/inside.ts';
import { isSame, say } from '../../../lib/messages/index.ts';
import { sentences } from '../../../lib/messages/message.ts';
import { SPECS } from '../../../lib/rules/paths.ts';
import type { Failure } from '../../../lib/rules/state/attempt.ts';
import type { Exam, Task } from '../../../lib/rules/state/task.ts';

const MOST_NAMED = 5;

/** The merged work, which is in the worktree and has passed these checks. */
export interface Passed {
  worktree: Worktree;
  commit: string;
  /** The status of each path that it changes. */
  changed: Map<string, string>;
  stack: Stack | null;
  commands: Command[];
}

/** Runs the checks once more with some files as the exam had them. */
async function failsWithout(context: JobContext, exam: Exam, paths: string[], passed: Passed): Promise<Change[]> {
  const { run, pool } = context;
  const { worktree, commit, stack, commands } = passed;
  const cwd = projectIn(worktree, pool);
  const restore = (source: string) =>
    git(worktree.path, ['restore', '--source', source, '--staged', '--worktree', '--', ...paths], LITERAL);
  // The tester tells the project's tools to leave its specs alone. Without that setting they have to be gone.
  await removeInside(worktree.path, fromTop(pool, SPECS));
  await restore(exam.commit);
  const { waived = [] } = ownTask(context).exam;
  const owed = commands.filter(
    ({ name, command }) => exam.checks.some((check) => check.name === name) && !waived.includes(command),
  );
  const results = await runChecks(cwd, stack, owed, { ...checkContext(context), onResult() {} });
  await restore(commit);
  const known = results.some(({ ok, name }) => !ok && run.brokenBefore.includes(name))
    ? await measureAt(context, `refs/heads/${run.branch}`)
    : null;
  const failed = results.find(({ name, seen }) => newFailures(known?.get(name), seen).length > 0);
  if (!failed) return [];
  const diff = await diffIn(pool.repo, exam.commit, commit, ...paths);
  return [
    {
      what: say.check.workCorrectsTests({ command: failed.command, paths: paths.join(', ') }),
      diff,
      kind: 'correction',
    },
  ];
}

async function changesTo(context: JobContext, landed: Exam, failed: Exam[], passed: Passed): Promise<Change[]> {
  const { pool } = context;
  const { commit, changed: own, stack, commands } = passed;
  const { verify } = ownTask(context);
  // After an install that was broken before the run, no check has run, and none has been removed.
  const checks = [...commands, ...(stack?.checks ?? []), ...(verify ? [verifyCheck(stack, verify)] : [])];
  const changes = changesOfChecks(landed, checks);
  const against = async (exam: Exam, paths: Map<string, string>) => {
    const { changes: found, doubtful } = await changesOfFiles(pool, exam, commit, paths);
    changes.push(...found);
    if (doubtful.length > 0) changes.push(...(await failsWithout(context, exam, doubtful, passed)));
  };
  await against(landed, own);

  for (const exam of failed) {
    // What other tasks have landed since that attempt is not this one's doing.
    const then = new Set(await changedPaths(pool.repo, `${exam.commit}^`, exam.commit));
    const since = [...(await statusesOf(pool.repo, exam.commit, commit))];
    const added = exam.checks.filter(({ name }) => !landed.checks.some((check) => check.name === name));
    changes.push(...changesOfChecks({ ...exam, checks: added }, checks));
    await against(exam, new Map(since.filter(([path]) => own.has(path) || then.has(path))));
  }
  return changes.filter(({ what }, index) => changes.findIndex((other) => isSame(other.what, what)) === index);
}

/** The tests that ran on the base and no longer do. */
export async function lostSince(
  context: JobContext,
  base: string,
  now: { commands: Command[]; measure: Measure },
): Promise<Change[]> {
  const { waived = [] } = ownTask(context).exam;
  const checks = now.commands.filter(({ provesLittle, command }) => !provesLittle && !waived.includes(command));
  const known = checks.length > 0 ? await measureAt(context, base) : null;
  return checks.flatMap(({ name, command }) => {
    const [before, after] = [known?.get(name), now.measure.get(name)];
    const lost = before && after ? lostTests(before, after) : [];
    return lost.length > 0 ? changeOfLost(command, lost) : [];
  });
}

/** The failure of work that changes its exam without a ruling, or else the diff that a ruling has allowed. */
export async function guardExam(
  context: JobContext,
  { exam: { failed: exams = [], ruling } }: Task,
  landed: Exam,
  passed: Passed,
  lost: Change[],
): Promise<{ failure: Failure | null; diff: string }> {
  const changes = [...(await changesTo(context, landed, exams, passed)), ...lost];
  const whole = changes.map((change) => change.diff).join('\n');
  const diff = cutDiff(whole);
  // By its lines alone, so that it is the same change after another task has landed.
  const gist = digestOf(...(whole.match(/^[-+].*/gm) ?? []));
  const isHollow = changes.some(({ kind }) => kind === 'hollow');
  const isAllowed = ruling?.of ? ruling.of === gist : ruling && changes.every(({ kind }) => kind === 'correction');
  if (changes.length === 0 || (isAllowed && !isHollow)) return { failure: null, diff };

  const summary = sentences(
    ...changes.slice(0, MOST_NAMED).map(({ what }) => what),
    ...(changes.length > MOST_NAMED ? [say.check.moreChanges({ count: changes.length - MOST_NAMED })] : []),
    say.check.onlyByRuling,
  );
  return { failure: { kind: isHollow ? 'invalid' : 'exam', summary, detail: diff, gist }, diff };
}
