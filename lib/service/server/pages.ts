import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { PACKAGE_ROOT } from '../../system/machine/installation.ts';

/** Serves the built dashboard. Every page is `index.html`, and the files that it loads are named by their content. */
export const dashboardPages = (): ((request: IncomingMessage, response: ServerResponse) => void) =>
  sirv(join(PACKAGE_ROOT, 'dist/dashboard'), {
    single: true,
    // Files are looked up for each request, so a server that outlives an upgrade serves the new ones.
    dev: true,
    setHeaders: (response, path) =>
      response.setHeader('cache-control', path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache'),
  });
