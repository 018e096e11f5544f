// A task's scenarios, played for its check and shown to its reviewer.

import type { PromptParts } from '../../../lib/agents/prompts/prompt.ts';
import { accessWith, playedBy, unreachedFrom } from '../../../lib/core/rules/pages.ts';
import { EVIDENCE } from '../../../lib/core/rules/paths.ts';
import { type Played, SIDES } from '../../../lib/core/rules/state/pages.ts';
import { filesFrom, type Wanted } from '../../../lib/shared/jobs/attached.ts';
import { playBeforeAndAfter } from '../../../lib/shared/jobs/before-and-after.ts';
import { comparedWith } from '../../../lib/shared/jobs/check-work.ts';
import { type JobContext, ownTask } from '../../../lib/shared/jobs/context.ts';
import type { TaskWork } from './prove-work.ts';

export async function showPages(context: JobContext, work: TaskWork): Promise<Played[] | undefined> {
  const { evidence } = ownTask(context);
  const { scenarios } = evidence.declared ?? {};
  if (!scenarios?.length) return undefined;
  const [access, before] = [accessWith(context.run.config, evidence.declared), comparedWith(evidence, work.base)];
  return playBeforeAndAfter(context, { commits: { before, after: work.commit }, access, scenarios });
}

/** What a reviewer is given of them. */
export async function pagesForReview(
  context: JobContext,
): Promise<Required<Pick<PromptParts, 'attachments' | 'view'>>> {
  const task = ownTask(context);
  const pages = task.turn.purpose === 'review' ? playedBy(task) : [];
  const pathOf = (index: number, side: string) => `${EVIDENCE}/scenario-${index + 1}-${side}.png`;
  const wanted = pages.flatMap((page, index): Wanted => SIDES.map((side) => [pathOf(index, side), page[side]]));
  const played = pages.map((page, index) => ({
    ...page,
    sides: SIDES.map((side) => ({
      where: side === 'before' ? 'Without the change' : 'With it',
      picture: page[side] && pathOf(index, side),
      problem: page.problems?.[side] ?? null,
    })),
    flaws: [...(page.faults ?? []), ...(page.blemishes ?? [])],
  }));
  return { attachments: await filesFrom(context, wanted), view: { played, unreached: unreachedFrom(pages) } };
}
