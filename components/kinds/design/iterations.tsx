import { useTranslations } from 'use-intl';
import type { DesignJson } from '../../../lib/kinds/design/json.ts';
import type { RunJson } from '../../../lib/kinds/types.ts';
import { useRunAction } from '../../data/use-run.ts';
import { Button } from '../../ui/button.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { RATES } from './rate-bars.tsx';

interface Props {
  run: RunJson;
  design: DesignJson;
  shown: number;
  onShow(number: number): void;
}

export function Iterations({ run, design, shown, onShow }: Props) {
  const t = useTranslations('design');
  const action = useRunAction();
  const mayGoBack = run.decisions.some(({ kind, status }) => kind === 'design_menu' && status === 'open');
  return (
    <div className="max-h-72 overflow-auto">
      <table className="w-full whitespace-nowrap text-right">
        <thead className="text-quiet text-xs">
          <tr className="*:px-2 *:font-normal">
            <th className="text-left">{t('iteration')}</th>
            {RATES.map((name) => (
              <th key={name}>{t(`rate.${name}`)}</th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {design.iterations.map(({ number, step, rates }) => (
            <tr key={number} className="h-10 border-t *:px-2 has-aria-pressed:bg-accent/10">
              <th className="text-left font-medium">
                <button
                  type="button"
                  aria-pressed={number === shown}
                  onClick={() => onShow(number)}
                  className="cursor-pointer hover:underline"
                >
                  {number} · {step ? t('step', { step }) : t('asFound')}
                </button>
              </th>
              {RATES.map((name) => (
                <td key={name}>{rates?.[name]?.toFixed(1) ?? '–'}</td>
              ))}
              <td className="text-quiet">
                {number === design.current
                  ? t('current')
                  : !run.finishedAt && (
                      <Button
                        variant="quiet"
                        aria-label={t('goBackTo', { number })}
                        disabled={!mayGoBack || action.isPending}
                        onClick={() => action.mutate({ path: `/runs/${run.id}/iterations/${number}/restore` })}
                      >
                        {t('goBack')}
                      </Button>
                    )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <ErrorNotice error={action.error} />
    </div>
  );
}
