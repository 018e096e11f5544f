import { isFatal } from '../messages/problem.ts';
import { parseFailureReason } from '../rules/continuation/failure-reason.ts';
import type { TurnResult } from '../rules/jobs.ts';
import type { TurnEnd } from './agent.ts';

/** A provider's failure costs the task nothing. A crash for no known reason, or Zeus's own time limit, does. */
export function classify(end: TurnEnd): Pick<TurnResult, 'outage' | 'failure'> {
  if (end.ok) return { outage: null, failure: null };
  const [first = '', ...rest] = end.error.split('\n');
  const summary = [first, rest.at(-1)].filter(Boolean).join(' ').slice(0, 500);
  const failed = (kind: 'timeout' | 'crash') => ({ outage: null, failure: { kind, summary, detail: rest.join('\n') } });
  if (end.cause === 'time_limit') return failed('timeout');
  if (end.cause === 'budget') return { outage: { reason: 'budget', message: summary }, failure: null };
  if (isFatal(summary)) throw new Error(summary);

  // Earlier lines of stderr may be the output of the project's code, which says nothing about the provider.
  const own =
    end.cause === 'provider'
      ? end.error
      : end.error
          .split('\n')
          .filter((line) => !/^\s*(at |$)/.test(line))
          .slice(-3)
          .join('\n');
  const { reason, suggestedBackoffMs } = parseFailureReason(own);
  if (reason === 'unknown' && end.cause === 'process') return failed('crash');
  const wait = end.resetsAt === undefined ? suggestedBackoffMs : Math.max(0, end.resetsAt - Date.now());
  return { outage: { reason, suggestedBackoffMs: wait, message: own.slice(-2000) }, failure: null };
}
