import { createRoute, type OpenAPIHono } from '@hono/zod-openapi';
import { z } from 'zod';
import { detectAgents } from '../../lib/agents/adapters/index.ts';
import { trialSchema, tryAgent } from '../../lib/agents/adapters/trial.ts';
import { trialSettings } from '../../lib/agents/adapters/trial-settings.ts';
import { inWords, say } from '../../lib/core/messages/index.ts';
import { Problem } from '../../lib/core/messages/problem.ts';
import { agentNameSchema, settingsSchema } from '../../lib/core/rules/settings.ts';
import type { Engine } from '../../lib/service/engine/engine.ts';
import { offeredElsewhere } from '../../lib/service/fleet/home.ts';
import { repositoryOf } from '../../lib/service/lessons/repository.ts';
import { savedDefaults } from '../../lib/service/settings/defaults.ts';
import { recordIn } from '../../lib/service/store/attempts.ts';
import { agentsSchema, recordSchema } from '../../lib/shared/api/agents.ts';
import { repositoryShape } from '../../lib/shared/api/request.ts';
import { answers, json, languageOf, problems } from '../../lib/shared/api/shapes.ts';
import { agentInEnvironment } from '../../lib/shared/folders/basics.ts';
import { locate } from '../../lib/shared/folders/existing-project.ts';
import { isOfferedIn } from '../../lib/shared/folders/preflight.ts';
import { startingEnv } from '../../lib/system/machine/installation.ts';

export function agentRoutes(api: OpenAPIHono, engine: Engine): void {
  api.openapi(
    createRoute({
      method: 'get',
      path: '/agents',
      summary: 'List the agents, and which are installed here or on a worker.',
      responses: { 200: json('The agents.', agentsSchema), ...problems },
    }),
    async (c) => {
      const [here, elsewhere] = await Promise.all([
        detectAgents({ agentCommand: startingEnv.ZEUS_AGENT_COMMAND }),
        offeredElsewhere(engine),
      ]);
      const agents = here.map((agent) => ({
        ...inWords(agent, languageOf(c)),
        installed: agent.installed || isOfferedIn(elsewhere, agent.name),
      }));
      return c.json(
        { agents, default: agentInEnvironment() ?? (await savedDefaults(engine.db)).agent ?? 'starter' },
        200,
      );
    },
  );

  api.openapi(
    createRoute({
      method: 'get',
      path: '/agents/record',
      summary: "Read what became of each agent's and model's attempts in a repository.",
      request: { query: z.object(repositoryShape) },
      responses: answers('The records.', recordSchema),
    }),
    async (c) => {
      const { repo } = await locate(engine.home, c.req.valid('query'));
      return c.json({ records: await recordIn(engine.db, await repositoryOf(engine.db, repo)) }, 200);
    },
  );

  const underWay = new Set<string>();
  api.openapi(
    createRoute({
      method: 'post',
      path: '/agents/{name}/try',
      summary: "Have an agent take one small turn on the server's machine. It costs what that turn costs.",
      request: {
        params: z.object({ name: agentNameSchema }),
        body: { content: { 'application/json': { schema: z.strictObject({ model: settingsSchema.shape.model }) } } },
      },
      responses: { 200: json('What worked, which model answered, and the cost.', trialSchema), ...problems },
    }),
    async (c) => {
      const { name } = c.req.valid('param');
      const saved = await savedDefaults(engine.db);
      const settings = trialSettings(
        name,
        c.req.valid('json').model ?? (saved.agent === name ? saved.model : undefined),
      );
      if (underWay.has(name)) throw new Problem(409, 'conflict', say.agent.beingTried);
      underWay.add(name);
      return c.json(
        await tryAgent(settings, c.req.raw.signal, languageOf(c)).finally(() => underWay.delete(name)),
        200,
      );
    },
  );
}
