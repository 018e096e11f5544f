import { setTimeout as sleep } from 'node:timers/promises';
import type { Message } from '../lib/core/messages/message.ts';
import { Problem } from '../lib/core/messages/problem.ts';
import type { RunJson } from '../lib/kinds/types.ts';
import type { Address } from '../lib/service/server/listen.ts';
import { findOwner, type Owner, tryToOwn } from '../lib/service/server/ownership.ts';
import { awakeNow } from '../lib/system/machine/awake.ts';
import { dataFolder } from '../lib/system/machine/installation.ts';
import type { WorkerOptions } from '../workers/offer.ts';
import { type Call, Client, POLL_MS } from './client.ts';
import type { Host, Purpose } from './host.ts';
import { cliSays } from './messages/index.ts';
import { SERVER_SLOTS } from './option-values.ts';
import { answer, onStopRequest, tell } from './terminal.ts';

const ANY_PORT: Address = { host: '127.0.0.1', port: 0, origins: [] };
const OWN_WORK: WorkerOptions = { slots: SERVER_SLOTS, drain: 0 };
const OWNER_PATIENCE_MS = 120_000;

/** A command's way to the engine: the process that owns the data folder, which may be this one. */
export class Session {
  client!: Client;
  /** Set when another process owns the data folder. */
  owner: Owner | null = null;
  /** Aborted when the user or the system asks this command to stop. */
  readonly stop = onStopRequest();
  readonly #purpose: Purpose;
  readonly #address: Address;
  readonly #work: WorkerOptions;
  #host: (Host & { unlock(): Promise<void> }) | null = null;

  constructor(purpose: Purpose, address = ANY_PORT, work = OWN_WORK) {
    this.#purpose = purpose;
    this.#address = address;
    this.#work = work;
  }

  /** Also after a lost connection: when the owner has gone, this process takes over. */
  async connect(): Promise<this> {
    const home = dataFolder();
    for (const deadline = awakeNow() + OWNER_PATIENCE_MS; !this.#host; await sleep(100)) {
      const unlock = await tryToOwn(home);
      if (unlock) {
        const host = await (await import('./host.ts')).startHost(home, this.#purpose, this.#address, this.#work);
        this.#host = { ...host, unlock };
      }
      this.owner = unlock ? null : await findOwner(home);
      const server = this.#host ?? this.owner;
      if (server) {
        this.client = new Client(server);
        break;
      }
      if (awakeNow() > deadline) throw new Problem(503, 'owner_silent', cliSays.ownerSilent({ home }));
    }
    return this;
  }

  /** Asks for the run again for as long as `holds`, or until this command is told to stop. */
  async waitWhile(first: RunJson, holds: (run: RunJson) => boolean): Promise<RunJson> {
    let run = first;
    while (holds(run) && !this.stop.aborted) run = await sleep(POLL_MS).then(() => this.client.run(first.id));
    return run;
  }

  sayIfNoServer(text: Message = cliSays.pull.needsServer): void {
    if (!this.owner?.lasting) tell(text);
  }

  /** An owner first sees its clients' work through, unless it is told to stop. */
  async close(stop = this.stop): Promise<void> {
    const host = this.#host;
    if (!host) return;
    for (let waited = 0; !stop.aborted && (await host.isNeeded()); waited += 1) {
      if (waited === 15) tell(cliSays.staying);
      await sleep(200);
    }
    await host.stop();
    await host.unlock();
  }
}

export async function withSession<T>(purpose: Purpose, use: (session: Session) => Promise<T>): Promise<T> {
  const session = await new Session(purpose).connect();
  return use(session).finally(() => session.close());
}

/** For a command that calls one route, and prints its answer. */
export const printAnswer = <T>(options: { json?: boolean }, call: Call, textOf: (body: T) => Message) =>
  withSession('read', async ({ client }) => {
    const body = await client.call<T>(...call);
    answer(options, body, textOf(body));
  });
