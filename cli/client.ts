import { Readable } from 'node:stream';
import type { ReadableStream as WebStream } from 'node:stream/web';
import { Fault, Problem } from '../lib/core/messages/problem.ts';
import type { EventJson, RunJson } from '../lib/kinds/types.ts';
import type { SpendJson } from '../lib/service/settings/spend.ts';
import { LANGUAGE_HEADER } from '../lib/shared/api/language.ts';
import { patientFetch } from '../lib/system/machine/patient-fetch.ts';
import { language } from './language.ts';
import { cliSays } from './messages/index.ts';

/** Lets a foreground command that owns the data folder see that another command is using it. */
export const CLIENT_HEADER = 'zeus-client';

/** How often a command asks how a run stands. */
export const POLL_MS = 200;

/** The server went away, as a foreground command's does when it is interrupted. */
export class ConnectionLost extends Fault {}

export type Call = [method: 'GET' | 'POST' | 'DELETE', path: string, body?: unknown];

export class Client {
  readonly url: string;
  readonly #token: string;

  constructor({ url, token }: { url: string; token: string }) {
    this.url = url;
    this.#token = token;
  }

  /** An address that signs a browser in. */
  link(path = '/'): string {
    return `${this.url}${path}?token=${encodeURIComponent(this.#token)}`;
  }

  async #send([method, path, body]: Call, send: typeof patientFetch = fetch): Promise<Response> {
    const headers = {
      authorization: `Bearer ${this.#token}`,
      'content-type': 'application/json',
      [LANGUAGE_HEADER]: language,
      [CLIENT_HEADER]: String(process.pid),
    };
    const response = await send(`${this.url}/api${path}`, { method, headers, body: JSON.stringify(body) }).catch(
      this.#lost,
    );
    if (response.ok) return response;
    const { code, detail } = await response.json().catch(this.#lost);
    throw new Problem(response.status, code, detail);
  }

  readonly #lost = (): never => {
    throw new ConnectionLost(cliSays.connectionLost({ url: this.url }));
  };

  async call<T>(...call: Call): Promise<T> {
    return (await this.#send(call)).json().catch(this.#lost);
  }

  /** `path` is a route that answers with a new run, or with one that it has resumed. */
  async start(path: string, request: unknown): Promise<{ run: RunJson; isNew: boolean }> {
    const response = await this.#send(['POST', path, request]);
    return { run: await response.json().catch(this.#lost), isNew: response.status === 201 };
  }

  async download(path: string): Promise<Readable> {
    return Readable.fromWeb((await this.#send(['GET', path])).body as WebStream);
  }

  run(id: string): Promise<RunJson> {
    return this.call('GET', `/runs/${encodeURIComponent(id)}`);
  }

  runs(): Promise<{ runs: RunJson[]; next: string | null }> {
    return this.call('GET', '/runs?limit=100');
  }

  spend(): Promise<SpendJson> {
    return this.call('GET', '/spend');
  }

  act(id: string, action: string, body?: unknown): Promise<RunJson> {
    return this.call('POST', `/runs/${encodeURIComponent(id)}/${action}`, body);
  }

  async apply(id: string, signal: AbortSignal): Promise<RunJson> {
    const path = `/runs/${encodeURIComponent(id)}/apply`;
    const response = await this.#send(['POST', path], (url, init) => patientFetch(url, { ...init, signal }));
    return response.json().catch(this.#lost);
  }

  answer(decision: string, option: string, note?: string): Promise<RunJson> {
    return this.call('POST', `/decisions/${encodeURIComponent(decision)}`, { option, note });
  }

  /** Every event after a sequence number that exists now. */
  async *events(id: string, after: number): AsyncGenerator<EventJson> {
    const path = `/runs/${encodeURIComponent(id)}/events?after=${after}`;
    const { events, next } = await this.call<{ events: EventJson[]; next: number }>('GET', path);
    yield* events;
    if (events.length > 0) yield* this.events(id, next);
  }
}
