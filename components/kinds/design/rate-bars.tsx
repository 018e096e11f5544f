import { useTranslations } from 'use-intl';
import { type DesignStep, REFERENCE_RATES } from '../../../lib/kinds/design/state.ts';
import type { Rates } from '../../../lib/project/browser/compare/comparison.ts';

export const RATES = ['pixelRate', 'contentRate', 'domRate'] as const;

const STEPS_OF: Record<(typeof RATES)[number], DesignStep[]> = { pixelRate: [1, 2], contentRate: [], domRate: [3] };

/** A bar looks the same on either side of a reference level, since reaching one changes nothing. */
export function RateBars({ rates }: { rates: Rates }) {
  const t = useTranslations('design');
  return (
    <dl className="grid grid-cols-[auto_1fr_auto] items-center gap-x-3 gap-y-1.5">
      {RATES.map((name) => {
        const [rate, steps] = [rates[name], STEPS_OF[name]];
        const references = steps.map((step) => t('reference', { step, rate: REFERENCE_RATES[step] })).join(' · ');
        return (
          <div key={name} className="col-span-3 grid grid-cols-subgrid items-center">
            <dt className="font-medium">{t(`rate.${name}`)}</dt>
            <dd aria-hidden className="relative h-2 rounded-full bg-line">
              <span className="block h-full rounded-full bg-accent" style={{ width: `${rate ?? 0}%` }} />
              {steps.map((step) => (
                <span
                  key={step}
                  className="-top-1 absolute h-4 w-px bg-ink"
                  style={{ left: `${REFERENCE_RATES[step]}%` }}
                />
              ))}
            </dd>
            <dd data-rate={name} className="w-14 text-right font-semibold">
              {rate === null ? '–' : `${rate.toFixed(1)}%`}
            </dd>
            <dd className="col-span-2 col-start-2 text-quiet text-xs">
              {rate === null ? t('noDom') : references || t('contentAbout')}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}
