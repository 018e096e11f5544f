import { useTranslations } from 'use-intl';
import { fieldClass } from '../ui/button.tsx';
import { AgentOptions } from './agent-options.tsx';
import { useAgents } from './use-start.ts';

/** For further work on a run that had no agent with a model. */
export function AgentChoice() {
  const t = useTranslations();
  const able = useAgents().data?.agents.filter(({ installed, usesModel }) => installed && usesModel) ?? [];
  return (
    <select name="agent" required aria-label={t('start.agent')} className={`${fieldClass} h-8 w-auto! py-0!`}>
      <AgentOptions none={t(able.length > 0 ? 'afterwards.chooseAgent' : 'afterwards.noAgent')} agents={able} />
    </select>
  );
}
