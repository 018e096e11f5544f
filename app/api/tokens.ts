import { createRoute, type OpenAPIHono } from '@hono/zod-openapi';
import { z } from 'zod';
import { say } from '../../lib/core/messages/index.ts';
import { asIssue } from '../../lib/core/messages/issues.ts';
import type { Engine } from '../../lib/service/engine/engine.ts';
import { createToken, listTokens, revokeToken } from '../../lib/service/store/tokens.ts';
import { OWNER } from '../../lib/shared/api/caller.ts';
import { answers, body, callerOf, json, problems, requireOwner } from '../../lib/shared/api/shapes.ts';
import { tokensSchema } from '../../lib/shared/api/tokens.ts';

const named = z.strictObject({
  name: z
    .string()
    .trim()
    .normalize('NFC')
    .regex(/^[\p{L}\p{N}][\p{L}\p{N}@._ -]{0,59}$/u, asIssue(say.server.badTokenName)),
});

export function tokenRoutes(api: OpenAPIHono, { db }: Engine): void {
  const responses = answers('The tokens.', tokensSchema);
  const listed = async (you: string) => ({
    you,
    isOwner: you === OWNER,
    tokens: (await listTokens(db)).map(({ name, createdAt, revokedAt }) => ({
      name,
      createdAt: createdAt.toISOString(),
      revokedAt: revokedAt?.toISOString() ?? null,
    })),
  });

  api.openapi(
    createRoute({ method: 'get', path: '/tokens', summary: 'List the named tokens.', responses }),
    async (c) => c.json(await listed(callerOf(c).name), 200),
  );

  api.openapi(
    createRoute({
      method: 'post',
      path: '/tokens',
      summary: "Make a named token, which is shown only this once. Needs the server's own token.",
      request: { body: body('Whose it is.', named) },
      responses: { 201: json('The token.', z.object({ name: z.string(), token: z.string() })), ...problems },
    }),
    async (c) => {
      requireOwner(c);
      const { name } = c.req.valid('json');
      return c.json({ name, token: await createToken(db, name) }, 201);
    },
  );

  api.openapi(
    createRoute({
      method: 'delete',
      path: '/tokens/{name}',
      summary: "Revoke a named token. Needs the server's own token.",
      request: { params: named },
      responses,
    }),
    async (c) => {
      requireOwner(c);
      await revokeToken(db, c.req.valid('param').name);
      return c.json(await listed(callerOf(c).name), 200);
    },
  );
}
