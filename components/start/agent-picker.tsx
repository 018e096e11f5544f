import { useTranslations } from 'next-intl';
import type { AgentsJson } from '../../app/api/agents.ts';
import type { AgentName } from '../../lib/rules/settings.ts';

interface Props {
  agents: AgentsJson['agents'];
  chosen: AgentName | undefined;
  onChoose(agent: AgentName): void;
}

export function AgentPicker({ agents, chosen, onChoose }: Props) {
  const t = useTranslations();
  return (
    <fieldset>
      <legend className="mb-2 font-medium">{t('start.agent')}</legend>
      <div className="grid min-h-24 gap-2 sm:grid-cols-3">
        {agents
          .toSorted((a, b) => Number(b.installed) - Number(a.installed) || Number(a.usesModel) - Number(b.usesModel))
          .map(({ name, installed, version }) => (
            <label
              key={name}
              className="cursor-pointer rounded-lg border bg-card p-3 has-disabled:cursor-default has-checked:border-accent has-disabled:bg-transparent has-checked:ring-1 has-checked:ring-accent"
            >
              <span className="flex items-center gap-2 font-medium">
                <input
                  type="radio"
                  name="agent"
                  className="accent-accent"
                  disabled={!installed}
                  checked={chosen === name}
                  onChange={() => onChoose(name)}
                />
                {t(`agent.${name}.name`)}
                <span className="font-normal text-quiet text-xs">{version}</span>
              </span>
              <span className="mt-1 block text-quiet text-xs leading-relaxed">
                {installed ? t(`agent.${name}.about`) : `${t('start.notInstalled')}: ${t(`agent.${name}.missing`)}`}
              </span>
            </label>
          ))}
      </div>
    </fieldset>
  );
}
