import { destination, pino } from 'pino';
import { startingEnv } from './installation.ts';

/** Zeus's own troubles, on stderr. What happens in a run is in its events. */
export const logger = pino(
  { level: startingEnv.ZEUS_LOG_LEVEL || 'warn', base: null },
  destination({ fd: 2, sync: true }),
);
