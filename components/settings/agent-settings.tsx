import { useTranslations } from 'use-intl';
import { ROLES } from '../../lib/core/rules/roles.ts';
import type { SettingsJson } from '../../lib/service/settings/json.ts';
import type { AgentsJson } from '../../lib/shared/api/agents.ts';
import { AgentOptions, withModel } from '../start/agent-options.tsx';
import { fieldClass } from '../ui/button.tsx';
import { CountField, Field, TextField } from '../ui/field.tsx';
import type { ReadField } from '../ui/form.ts';
import { SettingsForm } from './settings-form.tsx';

export function AgentSettings({ saved, agents }: { saved: SettingsJson['defaults']; agents: AgentsJson['agents'] }) {
  const t = useTranslations();
  const usable = agents.filter(({ name, installed }) => installed || name === saved.agent);
  const read = (field: ReadField) => {
    const roles = ROLES.map(
      (role) => [role, { agent: field(`${role}.agent`), model: field(`${role}.model`) }] as const,
    );
    const given = Object.fromEntries(roles.filter(([, { agent, model }]) => agent ?? model));
    return {
      defaults: {
        agent: field('agent'),
        model: field('model'),
        concurrency: Number(field('concurrency')),
        roles: given,
      },
    };
  };
  return (
    <SettingsForm read={read}>
      <div className="grid grid-cols-1 gap-3 sm:grid-cols-3">
        <Field label={t('settings.agent')}>
          <select name="agent" defaultValue={saved.agent} className={fieldClass}>
            <AgentOptions none={t('settings.noAgent')} agents={usable} />
          </select>
        </Field>
        <TextField
          label={t('settings.model')}
          name="model"
          defaultValue={saved.model}
          placeholder={t('settings.byTier')}
        />
        <CountField
          label={t('settings.concurrency')}
          name="concurrency"
          min={1}
          max={32}
          defaultValue={saved.concurrency}
        />
      </div>
      <fieldset className="grid min-w-0 grid-cols-1 gap-1.5">
        <legend className="font-medium">{t('settings.roles')}</legend>
        <p className="mb-1 text-quiet text-xs">{t('settings.rolesHint')}</p>
        {ROLES.map((role) => (
          <div key={role} className="grid grid-cols-2 items-center gap-x-3 gap-y-1 sm:grid-cols-3">
            <span className="max-sm:col-span-2">{t(`role.${role}`)}</span>
            <select
              name={`${role}.agent`}
              aria-label={t('settings.agentOf', { role: t(`role.${role}`) })}
              defaultValue={saved.roles[role]?.agent}
              className={fieldClass}
            >
              <AgentOptions none={t('start.sameAgent')} agents={withModel(agents, saved.roles[role]?.agent)} />
            </select>
            <input
              name={`${role}.model`}
              aria-label={t('settings.modelOf', { role: t(`role.${role}`) })}
              placeholder={t('settings.model')}
              defaultValue={saved.roles[role]?.model}
              className={fieldClass}
            />
          </div>
        ))}
      </fieldset>
    </SettingsForm>
  );
}
