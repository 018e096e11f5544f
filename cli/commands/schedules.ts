import { oneLine } from '../../lib/core/messages/markdown.ts';
import { indented, lines } from '../../lib/core/messages/message.ts';
import { Problem } from '../../lib/core/messages/problem.ts';
import { SCHEDULE_ACTIONS, type ScheduleJson, type SchedulesJson } from '../../lib/shared/api/schedules.ts';
import type { Client } from '../client.ts';
import { EXIT } from '../exit-codes.ts';
import { cliSays } from '../messages/index.ts';
import { withSession } from '../session.ts';
import { answer, onStopRequest } from '../terminal.ts';

function linesOf({ id, title, dir, cron, timeZone, nextAt, lastRun, problem }: ScheduleJson) {
  const next = nextAt && new Date(nextAt).toLocaleString('sv', { timeZone, dateStyle: 'short', timeStyle: 'short' });
  const details = [
    dir,
    next ? cliSays.schedule.next({ cron, timeZone, next }) : cliSays.schedule.off({ cron, timeZone }),
    lastRun && cliSays.schedule.lastRun({ run: lastRun }),
    problem && oneLine(problem),
  ];
  return lines(`${id}  ${oneLine(title)}`, ...details.map((line) => line && indented(2, line)));
}

function one(options: { json?: boolean }, ...request: Parameters<Client['call']>): Promise<number> {
  return withSession('read', onStopRequest(), async (session) => {
    const { body } = await session.client.call<ScheduleJson>(...request);
    answer(options, body, request[0] === 'DELETE' ? cliSays.schedule.deleted({ id: body.id }) : linesOf(body));
    if (body.nextAt) session.sayIfNoServer(cliSays.schedule.needsServer);
    return EXIT.ok;
  });
}

export const addSchedule = (schedule: object, options: { json?: boolean }) =>
  one(options, 'POST', '/schedules', schedule);

export function schedules(
  action: string | undefined,
  id: string | undefined,
  options: { json?: boolean },
): Promise<number> {
  const path = `/schedules/${encodeURIComponent(id ?? '')}`;
  if (id && action === 'delete') return one(options, 'DELETE', path);
  if (id && SCHEDULE_ACTIONS.some((known) => known === action)) return one(options, 'POST', `${path}/${action}`);
  if (id || (action ?? 'list') !== 'list') throw new Problem(400, 'invalid', cliSays.schedule.usage);
  return withSession('read', onStopRequest(), async ({ client }) => {
    const { body } = await client.call<SchedulesJson>('GET', '/schedules');
    answer(options, body, lines(...body.schedules.map(linesOf)) || cliSays.schedule.none);
    return EXIT.ok;
  });
}
