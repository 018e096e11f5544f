import { X } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useLayoutEffect, useMemo, useRef, useState } from 'react';
import type { StoredEvent } from '../../lib/rules/events.ts';
import { Button } from '../ui/button.tsx';
import { Panel } from '../ui/panel.tsx';
import { EventLine } from './event-line.tsx';

const LINES_AT_ONCE = 500;

/** An agent's text comes in pieces, among other tasks' events. Each task's pieces in a row become one line. */
function toLines(events: StoredEvent[], only: string | null): StoredEvent[] {
  const lines: StoredEvent[] = [];
  const speaking = new Map<string | null, { text: string }>();
  for (const event of events) {
    const task = 'task' in event ? event.task : null;
    if (['usage', 'closed', 'surveyed'].includes(event.type) || (only !== null && task !== only)) continue;
    if (event.type !== 'agent' || event.event.type !== 'text') {
      speaking.delete(task);
      lines.push(event);
      continue;
    }
    const open = speaking.get(task);
    if (open && !open.text.endsWith('\n')) open.text += event.event.text;
    else {
      const said = { ...event.event };
      speaking.set(task, said);
      lines.push({ ...event, event: said });
    }
  }
  return lines;
}

export function Activity({
  events,
  task,
  onShowAll,
}: {
  events: StoredEvent[];
  task: string | null;
  onShowAll(): void;
}) {
  const t = useTranslations('activity');
  const lines = useMemo(() => toLines(events, task), [events, task]);
  const [shown, setShown] = useState(LINES_AT_ONCE);
  const box = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);
  useLayoutEffect(() => {
    if (atEnd.current) box.current?.scrollTo({ top: box.current.scrollHeight });
  });
  const filter = task && (
    <Button onClick={onShowAll} aria-label={t('all')}>
      <code className="text-xs">{task}</code>
      <X aria-hidden className="size-3.5" />
    </Button>
  );
  return (
    <Panel title={t('title')} aside={filter}>
      <div
        ref={box}
        role="log"
        aria-live="off"
        aria-label={t('title')}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
        tabIndex={0}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          atEnd.current = scrollHeight - scrollTop - clientHeight < 24;
        }}
        className="h-80 overflow-y-auto rounded-lg border bg-card py-2 text-xs leading-5"
      >
        {lines.length === 0 && <p className="px-3 text-quiet">{t('empty')}</p>}
        {lines.length > shown && (
          <Button variant="quiet" onClick={() => setShown(shown + LINES_AT_ONCE)}>
            {t('earlier', { count: Math.min(LINES_AT_ONCE, lines.length - shown) })}
          </Button>
        )}
        {lines.slice(-shown).map((event) => (
          <EventLine key={event.seq} event={event} />
        ))}
      </div>
    </Panel>
  );
}
