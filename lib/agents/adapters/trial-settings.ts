import { describeIssues } from '../../core/messages/issues.ts';
import { Problem } from '../../core/messages/problem.ts';
import { type Settings, settingsSchema } from '../../core/rules/settings.ts';
import { startingEnv } from '../../system/machine/installation.ts';

export function trialSettings(agent: string, model: string | undefined): Settings {
  const given = settingsSchema.safeParse({ agent, model, agentCommand: startingEnv.ZEUS_AGENT_COMMAND || undefined });
  if (!given.success) throw new Problem(400, 'invalid', describeIssues(given.error));
  return given.data;
}
