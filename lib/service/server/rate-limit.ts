import { RateLimiterMemory } from 'rate-limiter-flexible';
import { say } from '../../core/messages/index.ts';
import { Problem } from '../../core/messages/problem.ts';
import { startingEnv } from '../../system/machine/installation.ts';

export const WINDOW_SECONDS = 10;
const DEFAULT_PER_WINDOW = 2000;

/** Counts requests by token or, for those without one, by address. The returned function refuses one too many. */
export function rateLimit(): (caller: string) => Promise<void> {
  const points = Number(startingEnv.ZEUS_RATE_LIMIT || DEFAULT_PER_WINDOW);
  if (!Number.isInteger(points) || points < 1)
    throw new Problem(400, 'invalid', say.server.badRateLimit({ seconds: WINDOW_SECONDS }));
  const limiter = new RateLimiterMemory({ points, duration: WINDOW_SECONDS });
  const refuse = () => {
    throw new Problem(429, 'too_many_requests', say.server.tooManyRequests({ count: points, seconds: WINDOW_SECONDS }));
  };
  return (caller) => limiter.consume(caller).then(() => {}, refuse);
}
