import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { EXIT } from '../exit-codes.ts';
import { Session } from '../session.ts';
import { answer, onStopRequest, tell } from '../terminal.ts';
import { type WorkerFlags, workerOptions } from '../worker-options.ts';

export async function serve(
  options: {
    port: number;
    host: string;
    origin?: string[];
    url?: string;
    json?: boolean;
  } & WorkerFlags,
): Promise<number> {
  const stop = onStopRequest();
  const session = await new Session(
    'serve',
    { ...options, origins: options.origin ?? [] },
    workerOptions(options),
  ).connect();
  const announce = (how: string) =>
    answer(
      options,
      { url: session.client.link(), pid: session.owner?.pid ?? process.pid },
      `Zeus is ${how} ${session.client.link()}`,
    );

  if (session.owner && !session.owner.lasting) {
    tell(
      `Another command is using the data folder, with its dashboard at ${session.client.link()}\nThis server starts when that command ends.`,
    );
    // Every look counts as a client, and a command stays for its clients, so look seldom.
    while (session.owner && !session.owner.lasting && !stop.aborted) await sleep(3000).then(() => session.connect());
  }
  if (session.owner) {
    if (!stop.aborted) announce('already running at');
    return EXIT.ok;
  }
  announce('running at');
  if (!stop.aborted) await once(stop, 'abort');
  tell('Stopping. Runs under way go on at the next start.');
  await session.close(stop);
  return EXIT.ok;
}
