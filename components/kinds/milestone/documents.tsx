import { useTranslations } from 'use-intl';
import type { PreviewJson } from '../../../lib/kinds/milestone/preview.ts';
import { Panel } from '../../ui/panel.tsx';
import { Status } from '../../ui/status.tsx';

export const PURPOSES = {
  'SPEC.md': 'spec',
  'milestone.md': 'milestone',
  'plan.md': 'plan',
  'survey.md': 'survey',
} as const;

export function Documents({ preview }: { preview: PreviewJson }) {
  const t = useTranslations('milestone');
  return (
    <Panel title={t('documents')}>
      <ul className="divide-y rounded-lg border bg-card">
        {preview.documents.map(({ name, path }) => (
          <li key={name} className="px-3 py-2">
            <span className="flex items-center justify-between gap-3 text-xs">
              <code className="truncate">{path ?? name}</code>
              <span className="flex shrink-0">
                <Status status={path ? 'passed' : 'missing'} label={t(path ? 'found' : 'missing')} />
              </span>
            </span>
            {!path && <span className="block text-quiet text-xs">{t(`purpose.${PURPOSES[name]}`)}</span>}
          </li>
        ))}
      </ul>
    </Panel>
  );
}
