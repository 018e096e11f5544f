// What a working role may say beside its work: questions to the user, and a correction of the plan.

import { readFile } from 'node:fs/promises';
import { MAX_AMENDMENT, parseAmendment } from '../../lib/agents/answers/amendment.ts';
import { parseDeclared } from '../../lib/agents/answers/claims.ts';
import { parseQuestions } from '../../lib/agents/answers/questions.ts';
import { parseShown } from '../../lib/agents/answers/scenarios.ts';
import { mayAmend } from '../../lib/core/rules/amendments.ts';
import type { TurnResult } from '../../lib/core/rules/jobs.ts';
import { mayShowPages } from '../../lib/core/rules/pages.ts';
import { PLAN } from '../../lib/core/rules/paths.ts';
import { specAs } from '../../lib/core/rules/variants.ts';
import { essenceOf } from '../../lib/project/plans/loose.ts';
import { type JobContext, ownTask } from '../../lib/shared/jobs/context.ts';
import { fromTop, readProjectFile } from '../../lib/system/git/project.ts';
import type { Work } from '../../lib/system/git/saved-work.ts';
import type { Worktree } from '../../lib/system/git/worktree-list.ts';
import { inside } from '../../lib/system/machine/inside.ts';
import { type Call, WROTE_KEPT } from './call-agent.ts';

/** Agents correct the plan's file itself, whatever they are told. Ticks and a new layout are no correction. */
async function editOfPlan(
  { pool }: JobContext,
  { path }: Worktree,
  { base, dropped }: Work,
): Promise<string | undefined> {
  if (!dropped.includes(fromTop(pool, PLAN))) return undefined;
  const left = await inside(path, fromTop(pool, PLAN))
    .then((file) => readFile(file, 'utf8'))
    .catch(() => '');
  const [before, after] = [(await readProjectFile(pool, base, PLAN)) ?? '', left];
  const gistOf = (line: string) => essenceOf(line.replace(/\[x\]/gi, ''));
  function onlyIn(text: string, other: string, heading: string): string[] {
    const known = gistOf(other);
    const lines = text.split(/\r?\n/).filter((line) => !known.includes(gistOf(line)));
    return lines.length > 0 ? [heading, ...lines.map((line) => `> ${line}`), ''] : [];
  }
  const added = onlyIn(after, before, 'The plan is to say:');
  return added.length > 0
    ? [...added, ...onlyIn(before, after, 'In place of:')].join('\n').trim().slice(0, MAX_AMENDMENT)
    : undefined;
}

/** What an author declares of its change. A script that can't be read is put to it again. */
export function declaredIn(context: JobContext, { written }: Call): Pick<TurnResult, 'declared' | 'complaint'> {
  const task = ownTask(context);
  if (task.turn.purpose !== 'work') return {};
  const { shown, problem } = parseShown(mayShowPages(context, task) ? written : null);
  const declared = { ...parseDeclared(written), ...shown };
  return {
    declared: Object.keys(declared).length > 0 ? declared : undefined,
    complaint: problem ? { text: problem, wrote: written?.slice(0, WROTE_KEPT) } : undefined,
  };
}

export async function asidesOf(
  context: JobContext,
  worktree: Worktree,
  work: Work,
  { written }: Call,
): Promise<Pick<TurnResult, 'questions' | 'amendment' | 'complaint'>> {
  const task = ownTask(context);
  if (mayAmend(context, task))
    return { amendment: parseAmendment(written) ?? (await editOfPlan(context, worktree, work)) };
  if (!specAs(task, 'plan')?.mayAsk) return {};
  const { questions, problem } = parseQuestions(written);
  return { questions, complaint: problem ? { text: problem, wrote: written?.slice(0, WROTE_KEPT) } : undefined };
}
