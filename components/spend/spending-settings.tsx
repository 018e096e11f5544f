import { useTranslations } from 'use-intl';
import type { SpendJson } from '../../lib/service/settings/spend.ts';
import { SettingsForm } from '../settings/settings-form.tsx';
import { TextField } from '../ui/field.tsx';
import type { ReadField } from '../ui/form.ts';

const UNITS = { budget: ['usd', 'tokens', 'minutes'], dailyCap: ['usd', 'tokens'] } as const;
const PARTS = ['budget', 'dailyCap'] as const;

export function SpendingSettings({ saved, timeZone }: { saved: SpendJson['limits']; timeZone: string }) {
  const t = useTranslations();
  function read(field: ReadField) {
    const amounts = (part: keyof typeof UNITS) =>
      Object.fromEntries(UNITS[part].map((unit) => [unit, Number(field(`${part}.${unit}`)) || undefined]));
    return { spending: { budget: amounts('budget'), dailyCap: amounts('dailyCap'), timeZone } };
  }
  return (
    <SettingsForm read={read}>
      {PARTS.map((part) => {
        const amounts: SpendJson['limits']['budget'] = saved[part];
        return (
          <fieldset key={part} className="grid min-w-0 grid-cols-3 gap-3">
            <legend className="mb-2 text-quiet">{t(`spend.${part}`, { timeZone })}</legend>
            {UNITS[part].map((unit) => (
              <TextField
                key={unit}
                label={t(`start.${unit}`)}
                name={`${part}.${unit}`}
                type="number"
                min={0.01}
                step="any"
                defaultValue={amounts[unit]}
                placeholder={t('fleet.noLimit')}
              />
            ))}
          </fieldset>
        );
      })}
    </SettingsForm>
  );
}
