// A step that is a run of its own. A job follows that run for as long as it works, and its questions are asked here.

import { english, word } from '../../../core/messages/index.ts';
import { sentences } from '../../../core/messages/message.ts';
import { withinBudget } from '../../../core/rules/budget.ts';
import { halt } from '../../../core/rules/control.ts';
import { ask } from '../../../core/rules/decisions.ts';
import { addJob } from '../../../core/rules/draft.ts';
import { workflowSays } from '../messages/index.ts';
import { type ChildNews, type Spot, spotsOf, type WorkflowDraft, type WorkflowTypes } from '../state.ts';
import { fail, freshQuestion, stopJobOf } from './items.ts';
import { earlierLanding, endWith } from './tasks.ts';

/** Its run is gone with a restore, and is not paid for again. */
function takeAsLanded(draft: WorkflowDraft, spot: Spot, isWhole: boolean): void {
  stopJobOf(draft, spot.item);
  spot.item.output = JSON.stringify({ run: null, result: isWhole ? 'SUCCESS' : 'PARTIAL', branch: null });
  endWith(draft, spot, undefined);
}

export function watchChild(draft: WorkflowDraft, spot: Spot): void {
  const [{ run }, { item }] = [draft, spot];
  const landing = !item.child && earlierLanding(run, spot);
  if (landing) return takeAsLanded(draft, spot, !landing.unproved && !landing.openFinding);
  const isAsking = run.decisions.some(({ key, status }) => key === item.asked && status === 'open');
  if (isAsking || run.jobs.some(({ id }) => id === item.job)) return;
  // One question stands for all the children that have run into the budget.
  if ((!item.child || item.child.needsBudget) && !withinBudget(draft)) return;
  addJob(draft, 'child');
  item.job = run.jobs.at(-1)?.id;
}

export function childStarted({ run }: WorkflowDraft, { key, id }: WorkflowTypes['signals']['child_started']): void {
  const item = spotsOf(run).find((spot) => spot.item.key === key)?.item;
  if (item) item.child = { id };
}

export function childStopped(draft: WorkflowDraft, news: ChildNews | null): void {
  const spot = spotsOf(draft.run).find(({ item }) => item.key === news?.key && item.stage === 'child');
  const child = spot?.item.child;
  if (!news || !spot || !child) return;
  const { item } = spot;
  const about = workflowSays.childOf({ step: item.key, run: child.id });
  item.job = undefined;
  if ('pausedFor' in news) return halt(draft, sentences(about, workflowSays.childPaused, news.pausedFor));
  if ('asks' in news) {
    child.needsBudget = news.asks.kind === 'budget' && !withinBudget(draft);
    if (child.needsBudget) return;
    const { id, question, evidence, options } = news.asks;
    const relayed = { evidence, options, question: sentences(about, question), relays: id, fallback: null };
    return void ask(draft, { ...relayed, key: freshQuestion(item), kind: 'step_relayed' });
  }
  const { result, branch, lacks, evidence, work } = news;
  const outcome = sentences(about, workflowSays.childEnded({ result: word(result ?? 'CANCELLED') }), lacks);
  item.output = JSON.stringify({
    run: child.id,
    result,
    branch,
    lacks: result === 'SUCCESS' ? undefined : english(lacks),
  });
  if (result === null || result === 'FAILED') return fail(item, outcome);
  // What it has landed is taken, with the evidence that it has there. What it lacks, this run lacks too.
  if (result === 'PARTIAL') draft.run.caveats.push(outcome);
  endWith(draft, spot, work, { evidence, lacks: result === 'PARTIAL' ? english(lacks) : undefined });
}
