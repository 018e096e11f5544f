import type { OpenAPIHono } from '@hono/zod-openapi';
import type { MiddlewareHandler } from 'hono';
import { say } from '../../lib/core/messages/index.ts';
import { Problem } from '../../lib/core/messages/problem.ts';
import type { Engine } from '../../lib/service/engine/engine.ts';
import { catchUp } from '../../lib/service/fleet/home.ts';
import { passFor } from '../../lib/service/fleet/passes.ts';
import { summaryOf } from '../../lib/service/store/read-runs.ts';
import type { Caller } from '../../lib/shared/api/caller.ts';
import { LANGUAGE_HEADER } from '../../lib/shared/api/language.ts';
import { patientFetch } from '../../lib/system/machine/patient-fetch.ts';
import { languageOf } from './routes.ts';

const NEED_THE_FOLDER = [
  'apply',
  'mend',
  'move',
  'plan',
  'project',
  'project.zip',
  'preview/*',
  'changes',
  'sign-in/save',
  'follow-up',
  'push',
  'pull/*',
  'tasks/:key/diff',
  'tasks/:key/choose',
];
const PASSED_BACK = ['content-type', 'content-disposition', 'content-security-policy', 'retry-after'];

/** Any server answers for any run. What needs the project's folder is passed on to the server that has it. */
export function relayRoutes(api: OpenAPIHono, engine: Engine): void {
  const { db, peers } = engine;
  const relay: MiddlewareHandler = async (c, next) => {
    const id = c.req.param('id') ?? '';
    const found = /^\w+$/.test(id) && (await summaryOf(db, id));
    if (!found || engine.isHome(found)) {
      if (found && !found.closedAt) await catchUp(engine, id);
      return next();
    }
    const away = new Problem(503, 'home_away', say.server.homeAway);
    const { name, isRelayed } = c.env as Caller;
    const url = !isRelayed && (await peers.urlOf(found.site ?? ''));
    if (!url) throw away;
    const { pathname, search } = new URL(c.req.url);
    const answer = await patientFetch(url + pathname + search, {
      method: c.req.method,
      headers: {
        authorization: await passFor(db, 'relay', name),
        'content-type': c.req.header('content-type') ?? '',
        [LANGUAGE_HEADER]: languageOf(c),
      },
      body: c.req.method === 'POST' ? await c.req.arrayBuffer() : undefined,
      redirect: 'error',
      signal: c.req.raw.signal,
    }).catch(() => Promise.reject(away));
    return new Response(answer.body, {
      status: answer.status,
      headers: [...answer.headers].filter(([header]) => PASSED_BACK.includes(header)),
    });
  };
  for (const path of NEED_THE_FOLDER) api.use(`/runs/:id/${path}`, relay);
  api.delete('/runs/:id', relay);
}
