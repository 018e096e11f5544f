import { english } from '../../core/messages/index.ts';
import { lines, sentences } from '../../core/messages/message.ts';
import { Fault, isFatal } from '../../core/messages/problem.ts';
import { isAboutModel, parseFailureReason } from '../../core/rules/continuation/failure-reason.ts';
import type { TurnResult } from '../../core/rules/jobs.ts';
import type { TurnEnd } from './agent.ts';

const SUMMARY_LENGTH = 450;

/** A provider's failure costs the task nothing. A crash for no known reason, or Zeus's own time limit, does. */
export function classify(end: TurnEnd): Pick<TurnResult, 'outage' | 'failure'> {
  if (end.ok) return { outage: null, failure: null };
  const rest = end.error.split('\n');
  const first = end.seen ?? rest.shift()?.slice(0, SUMMARY_LENGTH);
  const summary = sentences(first, rest.at(-1)?.slice(0, SUMMARY_LENGTH));
  const failed = (kind: 'timeout' | 'crash') => ({ outage: null, failure: { kind, summary, detail: rest.join('\n') } });
  if (end.cause === 'time_limit') return failed('timeout');
  if (end.cause === 'no_model')
    return { outage: { reason: 'auth', isAboutModel: true, message: summary }, failure: null };
  if (end.cause === 'budget') return { outage: { reason: 'budget', message: summary }, failure: null };
  if (isFatal(english(summary))) throw new Fault(summary);
  const error = english(lines(end.seen, end.error));

  // Earlier lines of stderr may be the output of the project's code, which says nothing about the provider.
  const own =
    end.cause === 'provider'
      ? error
      : error
          .split('\n')
          .filter((line) => !/^\s*(at |$)/.test(line))
          .slice(-3)
          .join('\n');
  const { reason, suggestedBackoffMs } = parseFailureReason(own);
  if (reason === 'unknown' && end.cause === 'process') return failed('crash');
  const wait = end.resetsAt === undefined ? suggestedBackoffMs : Math.max(0, end.resetsAt - Date.now());
  return {
    outage: { reason, suggestedBackoffMs: wait, isAboutModel: isAboutModel(own), message: own.slice(-2000) },
    failure: null,
  };
}
