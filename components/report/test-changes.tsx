import { useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { RunJson } from '../../lib/kinds/types.ts';
import { DiffView } from '../diff/diff-view.tsx';
import { TaskName } from '../i18n/use-names.ts';
import { Panel } from '../ui/panel.tsx';

export function TestChanges({ run }: { run: RunJson }) {
  const t = useTranslations('evidence');
  return (
    <Panel title={t('changes')}>
      <ul className="grid grid-cols-1 gap-3">
        {run.tests.changes.map(({ task, ruling, diff, discarded, rolledBack }) => (
          <li key={task} className="grid grid-cols-1 gap-2">
            <p>
              <code className="mr-2 text-quiet text-xs">
                <TaskName task={task} />
              </code>
              {diff && !rolledBack && (ruling === null ? t('strengthened') : t('ruled', { notes: ruling }))}{' '}
              {rolledBack && t('rolledBack', { why: withoutCodes(rolledBack) })}{' '}
              {discarded.length > 0 && t('discarded', { files: discarded.join(', ') })}
            </p>
            {diff && <DiffView diff={diff} />}
          </li>
        ))}
      </ul>
    </Panel>
  );
}
