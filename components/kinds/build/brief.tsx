import { useTranslations } from 'use-intl';
import { withoutCodes } from '../../../lib/core/messages/terminal-codes.ts';
import type { RunJson } from '../../../lib/kinds/types.ts';
import { Attached } from '../../run/attached.tsx';
import { Panel } from '../../ui/panel.tsx';

export function Brief({ run: { id, brief, attachments = [] } }: { run: RunJson }) {
  const t = useTranslations('brief');
  const { asked = [], ruledOut = [], assumed = [] } = brief ?? {};
  const lists = [
    ...(['behaviour', 'look', 'constraint'] as const).map((title) => ({
      title,
      items: asked.filter(({ kind }) => kind === title),
    })),
    { title: 'ruledOut' as const, items: ruledOut },
    { title: 'assumed' as const, items: assumed.map((name) => ({ name, quote: '' })) },
  ].filter(({ items }) => items.length > 0);
  if (lists.length + attachments.length === 0) return null;
  return (
    <Panel title={t('title')}>
      <dl className="grid grid-cols-1 gap-x-6 gap-y-2 rounded-lg border bg-card px-3 py-2.5 sm:grid-cols-[auto_minmax(0,1fr)]">
        {lists.map(({ title, items }) => (
          <div key={title} className="contents">
            <dt className="text-quiet">{t(title)}</dt>
            <dd>
              {items.map(({ name, quote }) => (
                <p key={name + quote} className="break-words">
                  {withoutCodes(name)} {quote && <q className="text-quiet">{withoutCodes(quote)}</q>}
                </p>
              ))}
            </dd>
          </div>
        ))}
        {attachments.length > 0 && (
          <div className="contents">
            <dt className="text-quiet">{t('attached')}</dt>
            <dd className="flex flex-wrap gap-x-3">
              <Attached run={id} names={attachments} />
            </dd>
          </div>
        )}
      </dl>
    </Panel>
  );
}
