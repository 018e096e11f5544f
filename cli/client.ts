import { Readable } from 'node:stream';
import type { ReadableStream as WebStream } from 'node:stream/web';
import { Fault, Problem } from '../lib/core/messages/problem.ts';
import type { EventJson, RunJson } from '../lib/kinds/types.ts';
import type { SpendJson } from '../lib/service/settings/spend.ts';
import { LANGUAGE_HEADER } from '../lib/shared/api/language.ts';
import { language } from './language.ts';
import { cliSays } from './messages/index.ts';

/** Lets a foreground command that owns the data folder see that another command is using it. */
export const CLIENT_HEADER = 'zeus-client';

/** The server went away, as a foreground command's does when it is interrupted. */
export class ConnectionLost extends Fault {}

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

  async #send(method: string, path: string, body?: unknown): Promise<Response> {
    const headers = {
      authorization: `Bearer ${this.#token}`,
      'content-type': 'application/json',
      [LANGUAGE_HEADER]: language,
      [CLIENT_HEADER]: String(process.pid),
    };
    const response = await fetch(`${this.url}/api${path}`, { method, headers, body: JSON.stringify(body) }).catch(
      this.#lost,
    );
    if (response.ok) return response;
    const { code, detail } = await response.json().catch(this.#lost);
    throw new Problem(response.status, code, detail);
  }

  readonly #lost = (): never => {
    throw new ConnectionLost(cliSays.connectionLost({ url: this.url }));
  };

  async call<T>(method: 'GET' | 'POST' | 'DELETE', path: string, body?: unknown): Promise<{ status: number; body: T }> {
    const response = await this.#send(method, path, body);
    return { status: response.status, body: await response.json().catch(this.#lost) };
  }

  async download(path: string): Promise<Readable> {
    return Readable.fromWeb((await this.#send('GET', path)).body as WebStream);
  }

  async run(id: string): Promise<RunJson> {
    return (await this.call<RunJson>('GET', `/runs/${encodeURIComponent(id)}`)).body;
  }

  async runs(): Promise<{ runs: RunJson[]; next: string | null }> {
    return (await this.call<{ runs: RunJson[]; next: string | null }>('GET', '/runs?limit=100')).body;
  }

  async spend(): Promise<SpendJson> {
    return (await this.call<SpendJson>('GET', '/spend')).body;
  }

  async act(id: string, action: string, body?: unknown): Promise<RunJson> {
    return (await this.call<RunJson>('POST', `/runs/${encodeURIComponent(id)}/${action}`, body)).body;
  }

  async answer(decision: string, option: string, note?: string): Promise<RunJson> {
    return (await this.call<RunJson>('POST', `/decisions/${encodeURIComponent(decision)}`, { option, note })).body;
  }

  /** Every event after a sequence number that exists now. */
  async *events(id: string, after: number): AsyncGenerator<EventJson> {
    const path = `/runs/${encodeURIComponent(id)}/events?after=${after}`;
    const { events, next } = (await this.call<{ events: EventJson[]; next: number }>('GET', path)).body;
    yield* events;
    if (events.length > 0) yield* this.events(id, next);
  }
}
