import { useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { AgentName } from '../../lib/core/rules/settings.ts';
import type { AgentsJson } from '../../lib/shared/api/agents.ts';
import { Status } from '../ui/status.tsx';
import { AgentRecord } from './agent-record.tsx';
import { AgentTrial } from './agent-trial.tsx';

interface Props {
  agents: AgentsJson['agents'];
  chosen: AgentName | undefined;
  onChoose(agent: AgentName): void;
  /** The repository in which the agent is to work, if there is one yet. */
  repo?: string;
}

export function AgentPicker({ agents, chosen, onChoose, repo }: Props) {
  const t = useTranslations();
  const installed = agents.filter((agent) => agent.installed).sort((a, b) => Number(a.usesModel) - Number(b.usesModel));
  const missing = agents.filter((agent) => !agent.installed);
  return (
    <fieldset className="min-w-0">
      <legend className="mb-2 font-medium">{t('start.agent')}</legend>
      <div className="grid min-h-20 gap-2 sm:grid-cols-2">
        {agents.length > 0 && installed.length === 0 && (
          <p className="text-quiet sm:col-span-2">{t('start.noAgent')}</p>
        )}
        {installed.map(({ name, version, unconfined, sandboxLimits }) => (
          <label
            key={name}
            className="cursor-pointer rounded-lg border bg-card p-3 has-checked:border-accent has-checked:ring-1 has-checked:ring-accent"
          >
            <span className="flex items-center gap-2 font-medium">
              <input
                type="radio"
                name="agent"
                className="accent-accent"
                checked={chosen === name}
                onChange={() => onChoose(name)}
              />
              {t(`agent.${name}.name`)}
              <span className="font-normal text-quiet text-xs">{version}</span>
            </span>
            <span className="mt-1 block text-quiet text-xs leading-relaxed">{t(`agent.${name}.about`)}</span>
            {repo && <AgentRecord agent={name} repo={repo} />}
            {unconfined && (
              <span className="mt-1 block text-quiet text-xs">
                <Status status="missing" label={t('fleet.noSandbox')} /> {withoutCodes(unconfined)}
              </span>
            )}
            {sandboxLimits && <span className="mt-1 block text-quiet text-xs">{withoutCodes(sandboxLimits)}</span>}
          </label>
        ))}
      </div>
      {chosen && installed.some(({ name, usesModel }) => name === chosen && usesModel) && (
        <AgentTrial key={chosen} agent={chosen} />
      )}
      {missing.length > 0 && (
        <details open={installed.length === 0} className="mt-2 text-quiet text-xs">
          <summary className="w-fit cursor-pointer">{t('start.missing')}</summary>
          <ul className="mt-1 grid gap-1 pl-3">
            {missing.map(({ name }) => (
              <li key={name}>
                <b className="font-medium text-ink">{t(`agent.${name}.name`)}</b> {t(`agent.${name}.missing`)}
              </li>
            ))}
          </ul>
        </details>
      )}
    </fieldset>
  );
}
