import { useMemo } from 'react';
import { useNow, useTranslations } from 'use-intl';
import { hasEnded } from '../../lib/core/rules/state/statuses.ts';
import type { EventJson } from '../../lib/kinds/types.ts';
import { TaskTitle, type TaskView, tasksOf } from '../board/task-title.tsx';
import { useDuration } from '../ui/elapsed.tsx';
import { Empty } from '../ui/panel.tsx';

/** They differ in shape as well as colour. */
const LOOKS = {
  attempt: 'h-3 rounded-xs bg-accent',
  proving: 'h-3 rounded-xs border border-accent bg-accent/20',
  wait: 'h-1.5 bg-warn',
  queue: 'h-px bg-quiet',
  failed: 'h-4 min-w-0.5 bg-bad',
};
type Kind = keyof typeof LOOKS;
const KINDS = Object.keys(LOOKS) as Kind[];

interface Span {
  seq: number;
  kind: Kind;
  from: number;
  to: number | null;
}

function spansOf(events: EventJson[]): Map<string, Span[]> {
  const spans = new Map<string, Span[]>();
  for (const event of events) {
    if (event.type !== 'task' && event.type !== 'attempt.failed') continue;
    const [own, from, { seq }] = [spans.get(event.task) ?? [], Date.parse(event.at), event];
    spans.set(event.task, own);
    for (const span of own.slice(-2)) span.to ??= from;
    if (event.type === 'attempt.failed') own.push({ seq, kind: 'failed', from, to: from });
    else if (event.status === 'in_progress')
      own.push({ seq, kind: event.stage === 'attempt' ? 'attempt' : 'proving', from, to: null });
    else if (!hasEnded(event)) own.push({ seq, kind: event.wait ? 'wait' : 'queue', from, to: null });
  }
  return spans;
}

export function Timeline({ run, events, onOpen }: TaskView & { events: EventJson[] }) {
  const t = useTranslations('timeline');
  const duration = useDuration();
  const now = useNow({ updateInterval: run.finishedAt ? undefined : 1000 }).getTime();
  const spans = useMemo(() => spansOf(events), [events]);
  const start = Date.parse(events[0]?.at ?? run.startedAt);
  const end = Math.max(start + 1, run.finishedAt ? Date.parse(run.finishedAt) : now);
  const percent = (ms: number) => `${Math.min(100, (100 * ms) / (end - start))}%`;
  const lengthOf = ({ from, to }: Span) => Math.max(0, (to ?? end) - from);
  const summary = (own: Span[]) =>
    KINDS.flatMap((kind) => {
      const some = own.filter((span) => span.kind === kind);
      const amount = kind === 'failed' ? some.length : duration(some.reduce((sum, span) => sum + lengthOf(span), 0));
      return some.length > 0 ? `${t(kind)} ${amount}` : [];
    }).join(', ');
  const tasks = tasksOf(run).filter(({ key }) => spans.has(key));
  if (tasks.length === 0) return <Empty>{t('empty')}</Empty>;
  return (
    <div className="rounded-lg border bg-card text-xs">
      <div className="flex gap-3 border-b px-3 py-1.5 text-quiet">
        <span className="w-24 shrink-0 sm:w-52" />
        <span className="flex grow justify-between">
          {[0, 0.5, 1].map((share) => (
            <span key={share}>{duration(share * (end - start))}</span>
          ))}
        </span>
      </div>
      <ul className="max-h-112 overflow-y-auto py-1">
        {tasks.map((task) => (
          <li key={task.key}>
            <button
              type="button"
              title={summary(spans.get(task.key) ?? [])}
              onClick={() => onOpen(task.key)}
              className="-outline-offset-2 flex h-7 w-full cursor-pointer items-center gap-3 px-3 text-left hover:bg-sunken"
            >
              <span className="w-24 shrink-0 truncate font-medium sm:w-52">
                <TaskTitle task={task} />
              </span>
              <span className="relative flex h-full grow items-center">
                <span className="sr-only">{summary(spans.get(task.key) ?? [])}</span>
                {spans.get(task.key)?.map((span) => (
                  <span
                    key={span.seq}
                    className={`absolute ${LOOKS[span.kind]} ${span.kind === 'failed' ? 'z-1' : ''}`}
                    style={{ left: percent(span.from - start), width: percent(lengthOf(span)) }}
                  />
                ))}
              </span>
            </button>
          </li>
        ))}
      </ul>
      <ul className="flex flex-wrap gap-x-4 gap-y-1 border-t px-3 py-1.5 text-quiet">
        {KINDS.map((kind) => (
          <li key={kind} className="flex items-center gap-1.5">
            <span className={`${LOOKS[kind]} ${kind === 'failed' ? '' : 'w-4'}`} />
            {t(kind)}
          </li>
        ))}
      </ul>
    </div>
  );
}
