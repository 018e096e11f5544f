import { RateLimiterMemory } from 'rate-limiter-flexible';
import { startingEnv } from '../machine/installation.ts';
import { Problem } from '../messages/problem.ts';

export const WINDOW_SECONDS = 10;
const DEFAULT_PER_WINDOW = 2000;

/** Counts requests by token or, for those without one, by address. The returned function refuses one too many. */
export function rateLimit(): (caller: string) => Promise<void> {
  const points = Number(startingEnv.ZEUS_RATE_LIMIT || DEFAULT_PER_WINDOW);
  if (!Number.isInteger(points) || points < 1)
    throw new Problem(400, 'invalid', `ZEUS_RATE_LIMIT must be a number of requests per ${WINDOW_SECONDS} s.`);
  const limiter = new RateLimiterMemory({ points, duration: WINDOW_SECONDS });
  const refuse = () => {
    throw new Problem(
      429,
      'too_many_requests',
      `More than ${points} requests in ${WINDOW_SECONDS} s. Wait, then try again.`,
    );
  };
  return (caller) => limiter.consume(caller).then(() => {}, refuse);
}
