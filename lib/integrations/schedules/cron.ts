import { Cron } from 'croner';
import { say } from '../../core/messages/index.ts';
import { messageOf, Problem } from '../../core/messages/problem.ts';

/** The first time after `now`. A pattern has five fields, so nothing fires more than once a minute. */
export function nextAfter({ cron, timeZone }: { cron: string; timeZone: string }, now: number): Date {
  const refusal = (cause: string) => new Problem(400, 'invalid', say.schedule.badCron({ cron, cause }));
  // The library takes a pattern with a colon for a single date.
  if (cron.includes(':')) throw refusal('');
  let next: Date | null;
  try {
    next = new Cron(cron, { timezone: timeZone, mode: '5-part' }).nextRun(new Date(now));
  } catch (error) {
    throw refusal(messageOf(error).replace(/^CronPattern: /, ''));
  }
  if (!next) throw new Problem(400, 'invalid', say.schedule.never({ cron }));
  return next;
}
