import { wordIfKnown } from '../../lib/core/messages/index.ts';
import { joined, lines } from '../../lib/core/messages/message.ts';
import type { FleetJson } from '../../lib/service/fleet/overview.ts';
import { column } from '../language.ts';
import { cliSays } from '../messages/index.ts';
import { printAnswer } from '../session.ts';

const workerLine = ({ name, state, busy, slots, agents, unconfined }: FleetJson['workers'][number]) =>
  joined(
    [
      column(wordIfKnown(state), 9),
      `${name}  ${busy}/${slots}  ${agents.join(', ')}`,
      unconfined && cliSays.fleet.noSandbox,
    ],
    '  ',
  );

export const fleet = (options: { json?: boolean }) =>
  printAnswer<FleetJson>(options, ['GET', '/fleet'], ({ workers, running, waiting, jobs, pauses }) =>
    lines(
      ...workers.map(workerLine),
      cliSays.fleet.totals({ count: workers.length, running, waiting }),
      ...jobs.map(
        ({ run, kind, task, waitsFor }) =>
          waitsFor && cliSays.fleet.waits({ run, kind, task: task ?? '', waitsFor: cliSays.fleet.waitsFor[waitsFor] }),
      ),
      ...pauses.map(({ agent, reason, until }) => cliSays.fleet.paused({ agent, reason: wordIfKnown(reason), until })),
    ),
  );
