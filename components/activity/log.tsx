import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown } from 'lucide-react';
import { useCallback, useDeferredValue, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { useTranslations } from 'use-intl';
import type { EventJson } from '../../lib/kinds/types.ts';
import { Button, fieldClass } from '../ui/button.tsx';
import { EventLine, Unfolded } from './event-line.tsx';
import { linesOf, matching } from './lines.ts';

const ROW_HEIGHT = 20;

interface Props {
  label: string;
  events: EventJson[];
  /** Only this task's events. */
  task?: string;
  className: string;
}

const isAtEnd = (log: Element) => log.scrollHeight - log.scrollTop - log.clientHeight < ROW_HEIGHT;

/** Only the rows in view are on the page. It follows new ones until the reader scrolls up. */
export function Log({ label, events, task, className }: Props) {
  const t = useTranslations('activity');
  const [typed, setTyped] = useState('');
  const query = useDeferredValue(typed);
  const all = useMemo(() => linesOf(events, task ?? null), [events, task]);
  const lines = useMemo(() => matching(all, query), [all, query]);
  const [unfolded] = useState(() => new Set<string>());
  const [follows, setFollows] = useState(true);
  const box = useRef<HTMLDivElement>(null);
  const lastEnd = useRef(0);
  const isScrolledUp = useCallback((log: Element) => !isAtEnd(log) && log.scrollTop < lastEnd.current, []);
  const list = useVirtualizer({
    count: lines.length,
    getScrollElement: () => box.current,
    getItemKey: useCallback((index: number) => lines[index]?.key ?? index, [lines]),
    estimateSize: () => ROW_HEIGHT,
    overscan: 12,
    useFlushSync: false,
  });
  // While it follows, the list's own corrections would pass for the reader's scrolling.
  list.shouldAdjustScrollPositionOnItemSizeChange = follows ? () => false : undefined;
  const [height, visible] = [list.getTotalSize(), list.scrollRect?.height];
  useLayoutEffect(() => {
    // New rows may come between the reader's scrolling and its event.
    if (!follows || !visible || !box.current || isScrolledUp(box.current)) return;
    box.current.scrollTo({ top: height });
    lastEnd.current = box.current.scrollTop;
  }, [follows, height, visible, isScrolledUp]);
  function follow() {
    lastEnd.current = box.current?.scrollTop ?? 0;
    setFollows(true);
  }

  const rows = list.getVirtualItems();
  return (
    <div className={`relative flex min-w-0 flex-col overflow-hidden rounded-lg border bg-card ${className}`}>
      <div className="flex items-center gap-3 border-b p-1.5 pr-3">
        <input
          type="search"
          aria-label={t('search')}
          placeholder={t('search')}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          className={`${fieldClass} max-w-72 py-1!`}
        />
        <span className="ml-auto whitespace-nowrap text-quiet text-xs">
          {query.trim() ? t('found', { count: lines.length }) : t('lines', { count: lines.length })}
        </span>
      </div>
      <div
        ref={box}
        role="log"
        aria-live="off"
        aria-label={label}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
        tabIndex={0}
        onScroll={({ currentTarget: log }) => (isAtEnd(log) ? follow() : isScrolledUp(log) && setFollows(false))}
        // Unfolding a row must not scroll it out of view.
        onClickCapture={({ target }) => target instanceof Element && target.closest('summary') && setFollows(false)}
        className="-outline-offset-2 min-h-0 grow overflow-y-auto text-xs leading-5 contain-strict [overflow-anchor:none]"
      >
        {all.length === 0 && <p className="p-3 text-quiet">{t('empty')}</p>}
        <div style={{ height, paddingTop: rows[0]?.start }}>
          <Unfolded value={unfolded}>
            {rows.map(({ key, index }) => (
              <div key={key} ref={list.measureElement} data-index={index}>
                {lines[index] && <EventLine line={lines[index]} showsTask={!task} />}
              </div>
            ))}
          </Unfolded>
        </div>
      </div>
      {!follows && (
        <span className="absolute right-5 bottom-2 text-xs">
          <Button onClick={follow}>
            <ArrowDown aria-hidden className="size-3.5" />
            {t('latest')}
          </Button>
        </span>
      )}
    </div>
  );
}
