import { createRoute, type OpenAPIHono } from '@hono/zod-openapi';
import { z } from 'zod';
import { detectAgents } from '../../lib/agents/index.ts';
import { trialSchema, tryAgent } from '../../lib/agents/trial.ts';
import { trialSettings } from '../../lib/agents/trial-settings.ts';
import { json, problems } from '../../lib/api/shapes.ts';
import type { Engine } from '../../lib/engine/engine.ts';
import { isOfferedIn, offeredElsewhere } from '../../lib/fleet/home.ts';
import { startingEnv } from '../../lib/machine/installation.ts';
import { Problem } from '../../lib/messages/problem.ts';
import { agentInEnvironment } from '../../lib/projects/basics.ts';
import { AGENT_NAMES, agentNameSchema, settingsSchema } from '../../lib/rules/settings.ts';
import { savedDefaults } from '../../lib/settings/defaults.ts';

const agentsSchema = z.object({
  agents: z.array(
    z.object({
      name: z.enum(AGENT_NAMES),
      label: z.string(),
      usesModel: z.boolean(),
      installed: z.boolean(),
      version: z.string().nullable(),
      hint: z.string(),
      unconfined: z
        .string()
        .nullable()
        .describe("Why its commands run without a sandbox on the server's machine, if they do."),
      sandboxLimits: z.string().nullable().describe('What its sandbox blocks there, and the setting that helps.'),
    }),
  ),
  default: z.enum(AGENT_NAMES),
});
export type AgentsJson = z.infer<typeof agentsSchema>;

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
        ...agent,
        installed: agent.installed || isOfferedIn(elsewhere, agent.name),
      }));
      return c.json(
        { agents, default: agentInEnvironment() ?? (await savedDefaults(engine.db)).agent ?? 'starter' },
        200,
      );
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
      if (underWay.has(name)) throw new Problem(409, 'conflict', 'That agent is being tried already.');
      underWay.add(name);
      return c.json(await tryAgent(settings, c.req.raw.signal).finally(() => underWay.delete(name)), 200);
    },
  );
}
