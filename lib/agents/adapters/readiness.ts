import { say } from '../../core/messages/index.ts';
import { Problem } from '../../core/messages/problem.ts';
import type { AgentName, Settings } from '../../core/rules/settings.ts';
import { agents } from './index.ts';

/** Throws what keeps an agent from working on this machine, before anything is spent. */
export async function requireAgent(name: AgentName, settings: Settings): Promise<void> {
  const { label, hint, detect, whyUnready } = agents[name];
  if (!(await detect(settings)).installed)
    throw new Problem(424, 'agent_missing', say.agent.notAvailable({ name, label, hint }));
  const unready = await whyUnready?.();
  if (unready) throw new Problem(424, 'agent_unready', unready);
}
