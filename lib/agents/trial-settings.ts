import { startingEnv } from '../machine/installation.ts';
import { describeIssues } from '../messages/issues.ts';
import { Problem } from '../messages/problem.ts';
import { type Settings, settingsSchema } from '../rules/settings.ts';

export function trialSettings(agent: string, model: string | undefined): Settings {
  const given = settingsSchema.safeParse({ agent, model, agentCommand: startingEnv.ZEUS_AGENT_COMMAND || undefined });
  if (!given.success) throw new Problem(400, 'invalid', describeIssues(given.error));
  return given.data;
}
