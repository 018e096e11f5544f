// One limit on what all runs together use in a day.

import { say } from '../messages/index.ts';
import { lines, sentences } from '../messages/message.ts';
import { shareUsed } from './budget.ts';
import { stopEarly } from './control.ts';
import { answerTo, ask, openDecisions, STOP, withdrawDecisions } from './decisions.ts';
import type { Draft } from './kind-rules.ts';
import { chosenAgents } from './settings.ts';
import type { Run } from './state/run.ts';
import type { Usage } from './state/values.ts';

export const CAP_UNITS = ['usd', 'tokens'] as const;
type Amounts = Record<(typeof CAP_UNITS)[number], number>;

/** Infinity where there is no cap, and for a run that uses no model. */
export function capLeft({ settings, allowance: { today, capGrant } }: Run, unit: keyof Amounts): number {
  const cap = today?.cap[unit];
  if (!today || !cap || chosenAgents(settings).every((agent) => agent === 'starter')) return Infinity;
  return cap + (capGrant?.day === today.day ? capGrant[unit] : 0) - today.spent[unit];
}

export const isCapped = (run: Run) => CAP_UNITS.some((unit) => capLeft(run, unit) <= 0);

export function countTowardsCap({ allowance: { today } }: Run, { inputTokens, outputTokens, costUsd }: Usage): void {
  if (!today) return;
  today.spent.usd += costUsd ?? 0;
  today.spent.tokens += inputTokens + outputTokens;
}

const questionKey = ({ allowance: { capGrant } }: Run) => `cap:${capGrant?.times ?? 0}`;

/** Whether a turn may start. Past the cap only a person can say so, or the next day. */
export function withinCap(draft: Draft): boolean {
  const { run } = draft;
  const {
    allowance: { today },
  } = run;
  if (!today || !isCapped(run)) return true;
  const shares = CAP_UNITS.filter((unit) => capLeft(run, unit) <= 0).map((unit) =>
    shareUsed(today.spent[unit], today.cap[unit] ?? 0, unit),
  );
  ask(draft, {
    key: questionKey(run),
    kind: 'daily_cap',
    question: say.run.dailyCapReached({ shares: sentences(...shares) }),
    evidence: [{ label: 'usage', text: lines(...shares, say.run.goesOnTomorrow) }],
    options: [{ key: 'past_cap', label: say.run.pastCap }, STOP],
    fallback: null,
  });
  return false;
}

/** A new day or a higher cap takes the question back. */
export function carryOutCapAnswer(draft: Draft): void {
  const { run } = draft;
  const answer = answerTo(draft, questionKey(run));
  if (answer?.option === 'stop') stopEarly(draft);
  if (answer?.option === 'past_cap') {
    const { day = '', spent = { usd: 0, tokens: 0 } } = run.allowance.today ?? {};
    run.allowance.capGrant = { ...spent, day, times: (run.allowance.capGrant?.times ?? 0) + 1 };
  }
  if (!isCapped(run)) withdrawDecisions(draft, ({ kind }) => kind === 'daily_cap');
}

/** The end of the day is no timer of the run's own, so a run that waits for it counts as waiting for a person. */
export const capLiftsAt = (run: Run) =>
  (openDecisions(run).some(({ kind }) => kind === 'daily_cap') && run.allowance.today?.endsAt) || null;
