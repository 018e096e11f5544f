import { useTranslations } from 'use-intl';
import type { Comparison, Region } from '../../../lib/project/browser/compare/comparison.ts';
import { useRoute } from '../../data/api.ts';
import { Empty, Panel } from '../../ui/panel.tsx';

const listClass = 'max-h-72 divide-y overflow-y-auto rounded-lg border bg-card *:px-3 *:py-1.5';

const Named = ({ name, text }: NonNullable<Region['element']>) => (
  <>
    <code className="text-xs">{name}</code> {text && `“${text.slice(0, 60)}”`}
  </>
);

export function Differences({ run, artifact }: { run: string; artifact: string }) {
  const t = useTranslations('design');
  const { data } = useRoute<Comparison>(['comparison', run, artifact], `/runs/${run}/artifacts/${artifact}`, {
    staleTime: Infinity,
  });
  if (!data) return null;
  const { regions, differences, domRate } = data;
  return (
    <div className="grid grid-cols-1 gap-5 lg:grid-cols-2">
      <Panel title={t('regions')}>
        {regions.length === 0 ? (
          <Empty>{t('noDifference')}</Empty>
        ) : (
          <ol className={listClass}>
            {regions.map(({ x, y, width, height, element }) => (
              <li key={[x, y, width, height].join()} className="flex justify-between gap-3">
                <span>{element && <Named {...element} />}</span>
                <span className="shrink-0 text-quiet text-xs">{`${width} × ${height} · (${x}, ${y})`}</span>
              </li>
            ))}
          </ol>
        )}
      </Panel>
      <Panel title={t('elements')}>
        {differences.length === 0 ? (
          <Empty>{t(domRate === null ? 'noDom' : 'noDifference')}</Empty>
        ) : (
          <ol className={listClass}>
            {differences.map((difference) => (
              <li key={JSON.stringify(difference)}>
                <b className="mr-2 font-medium">{t(`difference.${difference.kind}`)}</b>
                <Named {...difference} />
                {difference.changes.map((change) => (
                  <span key={change.property} className="block text-quiet text-xs">
                    {t('change', change)}
                  </span>
                ))}
              </li>
            ))}
          </ol>
        )}
      </Panel>
    </div>
  );
}
