import { setTimeout as sleep } from 'node:timers/promises';
import { Problem } from '../../lib/core/messages/problem.ts';
import { POLL_MS } from '../client.ts';
import { EXIT } from '../exit-codes.ts';
import { cliSays } from '../messages/index.ts';
import { eventLines, runSummary } from '../run-text.ts';
import { type Session, withSession } from '../session.ts';
import { postAndFollow } from '../start.ts';
import { answer, tell } from '../terminal.ts';
import { newestRun } from './inspect.ts';

type Options = { json?: boolean; mend?: boolean; agent?: string };

/** A merge is checked first, which can take as long as the project's tests. */
async function applyAndTell({ client, stop }: Session, id: string) {
  let { seq } = await client.run(id);
  const applying = client.apply(id, stop);
  while (!(await Promise.race([applying, sleep(POLL_MS, null, { ref: false })]))) {
    for await (const event of client.events(id, seq)) {
      if (event.type === 'progress') for (const line of eventLines(event, false)) tell(line);
      seq = event.seq;
    }
  }
  return applying;
}

export async function apply(given: string | undefined, options: Options) {
  if (options.mend && !given) throw new Problem(400, 'invalid', cliSays.mendWhich);
  if (options.mend)
    return postAndFollow(`/runs/${encodeURIComponent(given ?? '')}/mend`, { agent: options.agent }, options);
  return withSession('read', async (session) => {
    const id = given ?? (await newestRun(session.client));
    const run = await applyAndTell(session, id).catch((error) => (session.stop.aborted ? null : Promise.reject(error)));
    if (run) answer(options, run, runSummary(run));
    else process.exitCode = EXIT.interrupted;
  });
}
