import { useTranslations } from 'use-intl';
import type { AgentName } from '../../lib/core/rules/settings.ts';
import type { AgentsJson } from '../../lib/shared/api/agents.ts';

/** The options of a select among agents. The first has no value, and says `none`. */
export function AgentOptions({ none, agents }: { none: string; agents: { name: AgentName }[] }) {
  const t = useTranslations('agent');
  return [null, ...agents.map(({ name }) => name)].map((name) => (
    <option key={name ?? ''} value={name ?? ''}>
      {name ? t(`${name}.name`) : none}
    </option>
  ));
}

/** Those that are installed and can follow words, and the one that is chosen whatever it is. */
export const withModel = (agents: AgentsJson['agents'], chosen?: string) =>
  agents.filter(({ name, installed, usesModel }) => name === chosen || (installed && usesModel));
