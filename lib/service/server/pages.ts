import type { IncomingMessage, ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import type createNext from 'next';
import { PACKAGE_ROOT } from '../../system/machine/installation.ts';
import { logger } from '../../system/machine/logger.ts';

export type Pages = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** Next is loaded for the first page, so that a command whose dashboard nobody opens does not pay for it. */
export function dashboardPages(): Pages {
  let ready: Promise<Pages> | undefined;
  const load = async () => {
    Object.assign(process.env, { NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1' });
    // Next prints notices whatever `quiet` says, and stdout is for the command's answer.
    console.log = (...parts) => logger.debug(parts.join(' '));
    const next: typeof createNext = createRequire(import.meta.url)('next');
    const app = next({ dev: false, dir: PACKAGE_ROOT, quiet: true });
    await app.prepare();
    return app.getRequestHandler();
  };
  return async (request, response) => {
    ready ??= load();
    await (await ready)(request, response);
  };
}
