import type { FleetJson } from '../../lib/fleet/overview.ts';
import { EXIT } from '../exit-codes.ts';
import { withSession } from '../session.ts';
import { answer, onStopRequest } from '../terminal.ts';

export function fleet(options: { json?: boolean }): Promise<number> {
  return withSession('read', onStopRequest(), async ({ client }) => {
    const { body } = await client.call<FleetJson>('GET', '/fleet');
    const lines = [
      ...body.workers.map(
        ({ name, state, busy, slots, agents, unconfined }) =>
          `${state.padEnd(9)}  ${name}  ${busy}/${slots}  ${agents.join(', ')}${unconfined ? '  (no sandbox)' : ''}`,
      ),
      `${body.workers.length} worker(s), ${body.running} job(s) running, ${body.waiting} waiting`,
      ...body.jobs.flatMap(({ run, kind, task, waitsFor }) =>
        waitsFor ? `waits      ${run}  ${kind} ${task ?? ''}  ${waitsFor}` : [],
      ),
      ...body.pauses.map(({ agent, reason, until }) => `paused     ${agent}  ${reason}  until ${until}`),
    ];
    answer(options, body, lines.join('\n'));
    return EXIT.ok;
  });
}
