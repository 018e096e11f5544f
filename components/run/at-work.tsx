import { LoaderCircle } from 'lucide-react';
import { useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { RunJson } from '../../lib/kinds/types.ts';
import { TaskName } from '../i18n/use-names.ts';
import { Elapsed, useDuration } from '../ui/elapsed.tsx';

/** What Zeus itself has been running longest. It keeps its line when there is nothing, so that the page stays still. */
export function AtWork({ run }: { run: RunJson }) {
  const t = useTranslations('atWork');
  const duration = useDuration();
  const [first, ...others] = run.atWork.toSorted((a, b) => a.since.localeCompare(b.since));
  return (
    <p data-testid="at-work" className="-my-3 flex h-5 items-center gap-2 whitespace-nowrap text-quiet text-xs">
      {first && (
        <>
          <LoaderCircle aria-hidden className="size-3.5 shrink-0 motion-safe:animate-spin" />
          <span className="truncate">
            {t(first.what)}
            {first.total !== undefined && ` · ${t('count', { done: first.done ?? 0, total: first.total })}`}
            {first.command && <code> · {withoutCodes(first.command)}</code>}
            {first.why && ` · ${t(`why.${first.why}`)}`}
            {first.task && (
              <code>
                {' '}
                · <TaskName task={first.task} />
              </code>
            )}
          </span>
          <span aria-hidden>·</span>
          <Elapsed from={first.since} to={null} />
          {first.usualMs !== undefined && <span>({t('usual', { duration: duration(first.usualMs) })})</span>}
          {others.length > 0 && <span>{t('more', { count: others.length })}</span>}
        </>
      )}
    </p>
  );
}
