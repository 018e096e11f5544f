import { useTranslations } from 'use-intl';
import type { PreviewJson } from '../../../lib/kinds/milestone/preview.ts';
import { Empty, Panel } from '../../ui/panel.tsx';

export function PhaseList({ preview, onChoose }: { preview: PreviewJson; onChoose(id: string): void }) {
  const t = useTranslations('milestone');
  return (
    <Panel title={t('phases')}>
      {preview.phases.length === 0 ? (
        <Empty>{t('noPlan')}</Empty>
      ) : (
        <ol className="max-h-64 divide-y overflow-y-auto rounded-lg border bg-card">
          {preview.phases.map(({ id, title, done, total }) => (
            <li key={id}>
              <button
                type="button"
                aria-pressed={id === preview.phase?.id}
                onClick={() => onChoose(id)}
                className="-outline-offset-2 flex w-full cursor-pointer items-center gap-3 px-3 py-2 text-left hover:bg-sunken aria-pressed:bg-accent/10"
              >
                <span className="min-w-4 shrink-0 text-quiet">{id}</span>
                <span className="grow truncate font-medium">{title}</span>
                <span aria-hidden className="h-1.5 w-14 shrink-0 overflow-hidden rounded-full bg-line">
                  <span className="block h-full bg-good" style={{ width: `${(100 * done) / total}%` }} />
                </span>
                <span className="min-w-8 shrink-0 text-right text-quiet text-xs">{`${done}/${total}`}</span>
              </button>
            </li>
          ))}
        </ol>
      )}
    </Panel>
  );
}
