import { useTranslations } from 'use-intl';
import type { SettingsJson } from '../../lib/service/settings/json.ts';
import type { AgentsJson } from '../../lib/shared/api/agents.ts';
import { TextField } from '../ui/field.tsx';
import type { ReadField } from '../ui/form.ts';
import { SettingsForm } from './settings-form.tsx';

export function FleetSettings({ saved, agents }: { saved: SettingsJson['fleet']; agents: AgentsJson['agents'] }) {
  const t = useTranslations();
  const names = agents.flatMap(({ name, installed }) => (installed || name in saved.agentLimits ? name : []));
  const read = (field: ReadField) => {
    const number = (name: string) => Number(field(name)) || undefined;
    const agentLimits = Object.fromEntries(names.map((name) => [name, number(name)]));
    return { fleet: { agentLimits, retentionDays: number('retentionDays') } };
  };
  const count = { type: 'number', min: 1 };
  return (
    <SettingsForm read={read}>
      <fieldset className="grid min-w-0 grid-cols-2 gap-3 sm:grid-cols-3">
        <legend className="mb-2 text-quiet">{t('settings.limitsHint')}</legend>
        {names.map((name) => (
          <TextField
            key={name}
            label={t(`agent.${name}.name`)}
            {...count}
            name={name}
            defaultValue={saved.agentLimits[name]}
            placeholder={t('fleet.noLimit')}
          />
        ))}
      </fieldset>
      <div className="grid items-end gap-3 sm:grid-cols-3">
        <TextField
          label={t('settings.retention')}
          {...count}
          name="retentionDays"
          defaultValue={saved.retentionDays}
          placeholder={t('settings.forEver')}
        />
        <p className="text-quiet text-xs sm:col-span-2">{t('settings.retentionHint')}</p>
      </div>
    </SettingsForm>
  );
}
