import { useTranslations } from 'next-intl';
import { useState } from 'react';
import { MOST_ENTRIES } from '../../lib/rules/settings.ts';
import { fieldClass } from '../ui/button.tsx';

const COUNTS = Array.from({ length: MOST_ENTRIES - 1 }, (_, index) => index + 2);

export function ContestOptions() {
  const t = useTranslations('contest');
  const [count, setCount] = useState('');
  return (
    <div className="grid gap-1">
      <label className="grid gap-1">
        <span className="font-medium">{t('title')}</span>
        <select name="contest" className={fieldClass} value={count} onChange={(event) => setCount(event.target.value)}>
          <option value="">{t('none')}</option>
          {COUNTS.map((one) => (
            <option key={one} value={one}>
              {t('offer', { count: one })}
            </option>
          ))}
        </select>
      </label>
      {count && (
        <label className="flex items-center gap-2">
          <input type="checkbox" name="contestOnFailure" />
          {t('onFailure')}
        </label>
      )}
    </div>
  );
}
