import { wordIfKnown } from '../../lib/core/messages/index.ts';
import { joined, lines } from '../../lib/core/messages/message.ts';
import type { FleetJson } from '../../lib/service/fleet/overview.ts';
import { EXIT } from '../exit-codes.ts';
import { column } from '../language.ts';
import { cliSays } from '../messages/index.ts';
import { withSession } from '../session.ts';
import { answer, onStopRequest } from '../terminal.ts';

export function fleet(options: { json?: boolean }): Promise<number> {
  return withSession('read', onStopRequest(), async ({ client }) => {
    const { body } = await client.call<FleetJson>('GET', '/fleet');
    const text = lines(
      ...body.workers.map(({ name, state, busy, slots, agents, unconfined }) =>
        joined(
          [
            `${column(wordIfKnown(state), 9)}  ${name}  ${busy}/${slots}  ${agents.join(', ')}`,
            unconfined && cliSays.fleet.noSandbox,
          ],
          '  ',
        ),
      ),
      cliSays.fleet.totals({ count: body.workers.length, running: body.running, waiting: body.waiting }),
      ...body.jobs.flatMap(({ run, kind, task, waitsFor }) =>
        waitsFor ? cliSays.fleet.waits({ run, kind, task: task ?? '', waitsFor }) : [],
      ),
      ...body.pauses.map(({ agent, reason, until }) =>
        cliSays.fleet.paused({ agent, reason: wordIfKnown(reason), until }),
      ),
    );
    answer(options, body, text);
    return EXIT.ok;
  });
}
