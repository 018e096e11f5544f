import { setTimeout as sleep } from 'node:timers/promises';
import { formatDuration } from '../../../core/messages/amounts.ts';
import { say } from '../../../core/messages/index.ts';
import { codeOf, messageOf, Problem } from '../../../core/messages/problem.ts';
import { outsideFetch } from '../../../system/machine/outside-fetch.ts';

const TIMEOUT_MS = 60_000;
/** A monthly limit asks for days, which nobody waits for at a prompt. */
const LONGEST_WAIT_MS = 60_000;
const RETRIES = 2;

/** `fetch`, which waits as long as a 429's `Retry-After` says, in seconds, if that is short. */
export async function patientFetch(url: string | URL, init: RequestInit = {}): Promise<Response> {
  for (let retries = 0; ; retries += 1) {
    const response = await outsideFetch(url, { ...init, signal: init.signal ?? AbortSignal.timeout(TIMEOUT_MS) }).catch(
      (error) => {
        const cause = String(codeOf(error.cause) ?? messageOf(error));
        throw new Problem(424, 'figma_unreachable', say.figma.silent({ origin: new URL(url).origin, cause }));
      },
    );
    if (response.status !== 429) return response;
    await response.body?.cancel();
    const waitMs = 1000 * (Number(response.headers.get('retry-after')) || 1);
    if (waitMs > LONGEST_WAIT_MS || retries === RETRIES) {
      const isMonthly = response.headers.get('x-figma-rate-limit-type') === 'low';
      const why = isMonthly ? say.figma.lowSeat : '';
      throw new Problem(429, 'figma_limit', say.figma.rateLimit({ duration: formatDuration(waitMs), why }));
    }
    await sleep(waitMs);
  }
}

/** Figma's images are on another host, which must not get the token. */
export async function download(url: string): Promise<Buffer> {
  const response = await patientFetch(url);
  if (!response.ok) throw new Problem(424, 'figma_failed', say.figma.pictureRefused({ status: response.status }));
  return Buffer.from(await response.arrayBuffer());
}
