import { destination, pino } from 'pino';
import { startingEnv } from './installation.ts';
import { masked } from './secrets.ts';

/** Zeus's own doings, as JSON lines on stderr. What happens in a run is in its events. */
export const logger = pino(
  { level: startingEnv.ZEUS_LOG_LEVEL || 'warn', base: null, hooks: { streamWrite: masked } },
  destination({ fd: 2, sync: true }),
);
