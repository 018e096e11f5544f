import { useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { RunJson } from '../../lib/kinds/types.ts';
import { tasksOf } from '../board/task-title.tsx';
import { buttonClass } from '../ui/button.tsx';

/** By the scheme of the addresses that each opens. */
const EDITORS = { vscode: 'VS Code', cursor: 'Cursor', zed: 'Zed' };

const COPYABLE = 'wrap-anywhere w-fit select-all rounded bg-sunken px-2 py-1 text-xs';

/** The tasks that a person edits while the run is paused. */
export function Takeovers({ run }: { run: RunJson }) {
  const t = useTranslations('run');
  return tasksOf(run).map(
    ({ key, title, takeover }) =>
      takeover && (
        <section key={key} className="grid grid-cols-1 gap-2 rounded-lg border border-accent/40 bg-card p-4">
          <h2 className="font-semibold text-base">{t('takenOver', { title: withoutCodes(title) })}</h2>
          <p className="text-quiet">{t('takenOverHint')}</p>
          <code className={COPYABLE}>{takeover.dir}</code>
          <p className="flex flex-wrap items-center gap-2">
            {t('openInEditor')}
            {Object.entries(EDITORS).map(([scheme, name]) => (
              <a
                key={scheme}
                href={`${scheme}://file${takeover.dir.split('/').map(encodeURIComponent).join('/')}`}
                className={buttonClass('plain')}
              >
                {name}
              </a>
            ))}
          </p>
          {takeover.command && <p>{t('conversation')}</p>}
          {takeover.command && <code className={COPYABLE}>{takeover.command}</code>}
        </section>
      ),
  );
}
