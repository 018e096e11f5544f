// Requests to services beyond this machine. Node's own `fetch` knows nothing of the user's proxy.

import type { Dispatcher } from 'undici';
import { startingEnv } from './installation.ts';

const setting = (name: string) => startingEnv[name] ?? startingEnv[name.toUpperCase()];

let agent: Promise<Dispatcher> | undefined;

/** Undefined without a proxy. This machine's own addresses never go through one. */
export function proxyAgent(): Promise<Dispatcher> | undefined {
  if (!setting('https_proxy') && !setting('http_proxy')) return undefined;
  const noProxy = setting('no_proxy') === '*' ? '*' : `${setting('no_proxy') ?? ''},localhost,127.0.0.1,[::1]`;
  agent ??= import('undici').then(({ EnvHttpProxyAgent }) => new EnvHttpProxyAgent({ noProxy }));
  return agent;
}

export const outsideFetch = async (url: string | URL, init: RequestInit = {}) =>
  fetch(url, { ...init, dispatcher: await proxyAgent() } as RequestInit);
