// Over ACP, OpenCode forgets the model that the user last chose and prefers its own hosted one, and it never passes on
// a subagent's request for a permission. So each turn is set up from what the user has set.
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { jsonrepair } from 'jsonrepair';
import { z } from 'zod';
import { say } from '../../core/messages/index.ts';
import { orMissing } from '../../core/messages/problem.ts';
import { isRecord } from '../../project/plans/loose.ts';
import { startingEnv } from '../../system/machine/installation.ts';
import { type AcpProgram, NoModel } from './acp-conversation.ts';
import type { Turn } from './agent.ts';
import { parseLine } from './json-lines.ts';
import { askOpencode } from './opencode-query.ts';

const HOSTED = 'opencode';
const NO_MODEL = say.agent.openCodeNoModel;

const anyObject = z.record(z.string(), z.unknown());
const permissionSchema = z.union([anyObject, z.string().transform((rule) => ({ '*': rule }))]);
const agentSchema = z.object({ model: z.string().nullish(), permission: permissionSchema.optional() });
const configSchema = agentSchema.extend({
  small_model: z.string().nullish(),
  default_agent: z.string().default('build'),
  agent: z.record(z.string(), agentSchema).default({}),
  provider: anyObject.default({}),
  enabled_providers: z.array(z.string()).optional(),
  disabled_providers: z.array(z.string()).default([]),
});
const stateSchema = z.object({ recent: z.array(z.object({ providerID: z.string(), modelID: z.string() })) });

async function ownFile<T>(schema: z.ZodType<T>, base: string | undefined, usual: string, name: string) {
  const text = await readFile(join(base || join(homedir(), usual), 'opencode', name), 'utf8').catch(orMissing);
  return parseLine(schema, text ?? '');
}

/** Those that it asks about unless the user has a rule for them. */
const ASKED = ['external_directory', 'doom_loop', 'read'];

const allowing = (rule: unknown): unknown =>
  isRecord(rule)
    ? Object.fromEntries(Object.entries(rule).map(([name, inner]) => [name, allowing(inner)]))
    : rule === 'ask'
      ? 'allow'
      : rule;

/** Zeus grants every request, so whatever would be asked is allowed beforehand. What the user denies stays denied. */
function permissionsFor(users: Record<string, unknown>) {
  if ('*' in users) return allowing(users);
  // The last rule that fits wins, and Zeus can only add rules. Where its own would undo the user's, no subagent runs.
  const isPartial = ASKED.some((name) => isRecord(users[name]) && !('*' in users[name]));
  return isPartial
    ? { task: 'deny' }
    : allowing({ ...Object.fromEntries(ASKED.map((name) => [name, 'ask'])), ...users });
}

const providerOf = (model: string) => model.split('/')[0] ?? '';

/** Null where its settings can't be read. Without them Zeus could undo a provider or a tool that the user has barred. */
export async function opencodeSetup(turn: Turn): Promise<Pick<AcpProgram, 'env' | 'chooseModel'> | null> {
  const { XDG_DATA_HOME, XDG_STATE_HOME, OPENCODE_CONFIG_CONTENT, OPENCODE_API_KEY } = startingEnv;
  const config = await askOpencode(configSchema, ['debug', 'config'], turn);
  if (!config) return null;
  const logins = await ownFile(anyObject, XDG_DATA_HOME, '.local/share', 'auth.json');
  const state = await ownFile(stateSchema, XDG_STATE_HOME, '.local/state', 'model.json');
  const named = turn.model ?? config.agent[config.default_agent]?.model ?? config.model;
  const recent = state?.recent.map(({ providerID, modelID }) => `${providerID}/${modelID}`) ?? [];

  const agents = Object.entries(config.agent);
  const models = [named, config.small_model, ...recent, ...agents.map(([, { model }]) => model)];
  const signedIn = [...Object.keys({ ...logins, ...config.provider }), ...(OPENCODE_API_KEY ? [HOSTED] : [])];
  const chosen = [...new Set([...models.flatMap((model) => (model ? providerOf(model) : [])), ...signedIn])];
  const given = JSON.parse(jsonrepair(OPENCODE_CONFIG_CONTENT || '{}'));
  const overrides = {
    // With no login at all, a key in the environment is the user's choice.
    enabled_providers: config.enabled_providers ?? (signedIn.length > 0 ? chosen : undefined),
    disabled_providers: [...config.disabled_providers, ...(chosen.includes(HOSTED) ? [] : [HOSTED])],
    agent: Object.fromEntries(
      agents.map(([name, { permission }]) => [name, { ...given.agent?.[name], permission: allowing(permission) }]),
    ),
  };
  return {
    env: {
      OPENCODE_CONFIG_CONTENT: JSON.stringify({ ...given, ...overrides }),
      OPENCODE_PERMISSION: JSON.stringify(permissionsFor(config.permission ?? {})),
    },
    chooseModel(offered, current) {
      const isUsable = (model = '') =>
        offered.includes(model) && (providerOf(model) !== HOSTED || signedIn.includes(HOSTED));
      const model = named ?? recent.find((one) => offered.includes(one)) ?? [current, ...offered].find(isUsable);
      if (!model) throw new NoModel(NO_MODEL);
      return model;
    },
  };
}
