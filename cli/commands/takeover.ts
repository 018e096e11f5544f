import { lines } from '../../lib/core/messages/message.ts';
import { Problem } from '../../lib/core/messages/problem.ts';
import { cliSays } from '../messages/index.ts';
import { takeoverLines } from '../run-text.ts';
import { withSession } from '../session.ts';
import { answer } from '../terminal.ts';
import { onlyOpenRun } from './control.ts';

export function takeover(given: string | undefined, key: string | undefined, options: { json?: boolean }) {
  return withSession('work', async (session) => {
    const { client } = session;
    const id = given ?? (await onlyOpenRun(client));
    const asked = await client.act(id, 'takeover', { task: key });
    const run = await session.waitWhile(asked, ({ status, settled }) => status === 'paused' && !settled);
    const task = [...run.tasks, ...run.workflowTasks].find((one) => one.takeover && (key ?? one.key) === one.key);
    if (!task) throw new Problem(409, 'conflict', cliSays.takeover.notHandedOver({ id }));
    const body = { ...task.takeover, run: id, task: task.key };
    answer(options, body, lines(...takeoverLines(task), cliSays.takeover.thenResume({ id })));
  });
}
