import { OpenAPIHono } from '@hono/zod-openapi';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { say } from '../../lib/core/messages/index.ts';
import { describeIssues } from '../../lib/core/messages/issues.ts';
import type { Message } from '../../lib/core/messages/message.ts';
import { Problem } from '../../lib/core/messages/problem.ts';
import { KINDS } from '../../lib/kinds/index.ts';
import type { Engine } from '../../lib/service/engine/engine.ts';
import { problemResponse } from '../../lib/service/server/problem-response.ts';
import { VERSION } from '../../lib/system/machine/installation.ts';
import { agentRoutes } from './agents.ts';
import { allowedRoutes } from './allowed.ts';
import { ATTACHING, attachmentRoutes } from './attachments.ts';
import { cacheRoutes } from './cache.ts';
import { chatRoutes } from './chat.ts';
import { checkRoutes } from './checks.ts';
import { decisionRoutes } from './decisions.ts';
import { downloadRoutes } from './downloads.ts';
import { fleetRoutes } from './fleet.ts';
import { hostOf } from './kind-host.ts';
import { lessonRoutes } from './lessons.ts';
import { planRoutes } from './plans.ts';
import { projectRoutes } from './projects.ts';
import { pullRoutes } from './pulls.ts';
import { relayRoutes } from './relay.ts';
import { repositoryRoutes } from './repositories.ts';
import { languageOf, routesOn } from './routes.ts';
import { runRoutes } from './runs.ts';
import { scheduleRoutes } from './schedules.ts';
import { settingRoutes } from './settings.ts';
import { taskRoutes } from './tasks.ts';
import { tokenRoutes } from './tokens.ts';

/** Room for the longest description with every character escaped. */
const MAX_BODY_BYTES = 1024 * 1024;

const ROUTES = [
  ...[runRoutes, downloadRoutes, decisionRoutes, attachmentRoutes, planRoutes, taskRoutes, projectRoutes],
  ...[pullRoutes, repositoryRoutes, lessonRoutes, scheduleRoutes, chatRoutes, checkRoutes, allowedRoutes],
  ...[agentRoutes, settingRoutes, cacheRoutes, fleetRoutes, tokenRoutes],
];

/** The routes under `/api`. */
export function createApi(engine: Engine): OpenAPIHono {
  const api = new OpenAPIHono({
    defaultHook(result) {
      if (!result.success) throw new Problem(400, 'invalid', describeIssues(result.error));
    },
  }).basePath('/api');

  const limitOf = (maxSize: number, message: Message) =>
    bodyLimit({ maxSize, onError: (c) => problemResponse(new Problem(413, 'too_large', message), languageOf(c)) });
  const usual = limitOf(MAX_BODY_BYTES, say.server.tooLarge);
  const uploads = new Map(
    [ATTACHING, ...KINDS.flatMap(({ uploads = [] }) => uploads)].map(({ path, maxBytes, tooLarge }) => [
      `/api${path}`,
      limitOf(maxBytes, tooLarge),
    ]),
  );
  api.use(
    (c, next) => (uploads.get(c.req.path) ?? usual)(c, next),
    async (c, next) => {
      await next();
      c.header('cache-control', 'no-store');
    },
  );
  api.notFound((c) =>
    problemResponse(
      new Problem(404, 'no_such_route', say.server.noSuchRoute({ method: c.req.method, path: c.req.path })),
      languageOf(c),
    ),
  );
  api.onError((error, c) =>
    problemResponse(
      error instanceof HTTPException ? new Problem(error.status, 'invalid', error.message) : error,
      languageOf(c),
    ),
  );

  relayRoutes(api, engine);
  const routes = routesOn(api, engine);
  const answer = z.object({ status: z.literal('ok'), instance: z.string() });
  routes.add(
    'GET /health',
    { summary: 'Whether the server is up. Needs no token.', answer, needsNoToken: true },
    () => ({
      status: 'ok' as const,
      instance: engine.instance,
    }),
  );
  for (const addRoutes of ROUTES) addRoutes(routes, engine);
  for (const kind of KINDS) kind.routes?.(routes, hostOf(engine));

  api.openAPIRegistry.registerComponent('securitySchemes', 'token', { type: 'http', scheme: 'bearer' });
  api.openAPIRegistry.registerPath({
    method: 'get',
    path: '/openapi.json',
    summary: 'This document.',
    responses: { 200: { description: 'OpenAPI 3.1.' } },
  });
  api.doc31('/openapi.json', {
    openapi: '3.1.0',
    info: { title: 'Zeus', version: VERSION },
    security: [{ token: [] }],
  });
  return api;
}
