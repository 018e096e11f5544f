import { createRoute, type OpenAPIHono } from '@hono/zod-openapi';
import type { Engine } from '../../lib/service/engine/engine.ts';
import { cacheSchema } from '../../lib/shared/api/cache.ts';
import { answers } from '../../lib/shared/api/shapes.ts';
import { cacheUse, trimCache } from '../../lib/system/git/cache/shelves.ts';

export function cacheRoutes(api: OpenAPIHono, { home }: Engine): void {
  const route = { path: '/cache', responses: answers('The disk that the cache takes.', cacheSchema) };
  api.openapi(
    createRoute({ ...route, method: 'get', summary: "Read what this server's spare worktrees and installs take." }),
    async (c) => c.json(await cacheUse(home), 200),
  );
  api.openapi(
    createRoute({ ...route, method: 'delete', summary: 'Remove them. No run loses anything.' }),
    async (c) => {
      await trimCache(home, 0);
      return c.json(await cacheUse(home), 200);
    },
  );
}
