import { ChevronDown, ChevronRight } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { useTranslations } from 'use-intl';
import { ErrorNotice } from '../ui/notice.tsx';
import { FileLines, type FileProps } from './file-lines.tsx';
import { useChanges } from './use-changes.ts';

interface Props extends FileProps {
  onlyNew: boolean;
  isRead: boolean;
  onRead(isRead: boolean): void;
}

/** One that has been read is folded, and so is one whose diff has to be asked for. */
export function ChangedFile({ onlyNew, isRead, onRead, ...props }: Props) {
  const { run, file, jump } = props;
  const t = useTranslations('review');
  const heading = useRef<HTMLButtonElement>(null);
  const [wanted, setOpen] = useState<boolean | null>(null);
  const isOpen = wanted ?? (!isRead && file.diff !== null);
  const alone = useChanges(run, onlyNew, { path: file.path, enabled: isOpen && file.diff === null });
  const diff = file.diff ?? alone.data?.files[0]?.diff;

  useEffect(() => {
    if (!jump) return;
    setOpen(true);
    if (!heading.current?.closest('[data-file]')?.contains(document.activeElement)) heading.current?.focus();
  }, [jump]);

  function markRead(isNowRead: boolean): void {
    onRead(isNowRead);
    setOpen(null);
    // A long file that folds would leave the reader far below it.
    requestAnimationFrame(() => heading.current?.scrollIntoView({ block: 'nearest' }));
  }
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return (
    <div data-file={file.path} className="overflow-clip rounded-lg border bg-card text-xs">
      <div className="sticky top-0 z-10 flex items-center gap-3 border-b bg-sunken pr-3">
        <h3 className="min-w-0 grow">
          <button
            ref={heading}
            type="button"
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
            className="-outline-offset-2 flex w-full cursor-pointer flex-wrap items-center gap-x-2 px-2 py-2 text-left"
          >
            <Chevron aria-hidden className="size-4 shrink-0 text-quiet" />
            <code className="min-w-0 font-medium">{file.path}</code>
            <span className="text-good">+{file.added}</span>
            <span className="text-bad">−{file.removed}</span>
            {file.group === 'attention' && <span className="font-medium text-warn">{t('attention')}</span>}
            {file.group === 'generated' && <span className="text-quiet">{t('generated')}</span>}
          </button>
        </h3>
        <label className="flex shrink-0 cursor-pointer items-center gap-1.5 py-2">
          <input
            type="checkbox"
            aria-label={t('readFile', { file: file.path })}
            checked={isRead}
            onChange={({ target }) => markRead(target.checked)}
            className="size-4 accent-accent"
          />
          {t('read')}
        </label>
      </div>
      {isOpen && typeof diff === 'string' && <FileLines {...props} diff={diff} />}
      {isOpen && typeof diff !== 'string' && (
        <div className="px-3 py-2 text-quiet">
          {alone.error ? <ErrorNotice error={alone.error} /> : t(diff === null ? 'tooLarge' : 'loading')}
        </div>
      )}
    </div>
  );
}
