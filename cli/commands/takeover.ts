import { setTimeout as sleep } from 'node:timers/promises';
import { lines } from '../../lib/core/messages/message.ts';
import { Problem } from '../../lib/core/messages/problem.ts';
import { POLL_MS } from '../client.ts';
import { cliSays } from '../messages/index.ts';
import { takeoverLines } from '../run-text.ts';
import { withSession } from '../session.ts';
import { answer } from '../terminal.ts';
import { onlyOpenRun } from './control.ts';

export function takeover(given: string | undefined, key: string | undefined, options: { json?: boolean }) {
  return withSession('work', async ({ client, stop }) => {
    const id = given ?? (await onlyOpenRun(client));
    let run = await client.act(id, 'takeover', { task: key });
    while (run.status === 'paused' && !run.settled && !stop.aborted)
      run = await sleep(POLL_MS).then(() => client.run(id));
    const task = [...run.tasks, ...run.workflowTasks].find((one) => one.takeover && (key ?? one.key) === one.key);
    if (!task) throw new Problem(409, 'conflict', cliSays.takeover.notHandedOver({ id }));
    const body = { ...task.takeover, run: id, task: task.key };
    answer(options, body, lines(...takeoverLines(task), cliSays.takeover.thenResume({ id })));
  });
}
