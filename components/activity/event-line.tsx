import { type ComponentType, createContext, memo, type ReactNode, use } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import type { InWords } from '../../lib/core/messages/index.ts';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { EventJson, KindEvents } from '../../lib/kinds/types.ts';
import { WaitReason } from '../board/wait-reason.tsx';
import { CLOCK } from '../i18n/formats.ts';
import { TaskName, useWord } from '../i18n/use-names.ts';
import { fromAllKinds } from '../kinds/index.ts';
import { Status } from '../ui/status.tsx';
import type { Line } from './lines.ts';
import { TurnLine } from './turn-line.tsx';
import { VerdictLine } from './verdict-line.tsx';

/** The rows that the reader has unfolded. A row that scrolls out of view is taken off the page, and would forget. */
export const Unfolded = createContext(new Set<string>());

function Folded({ id, summary, text }: { id: string; summary: ReactNode; text: string }) {
  const unfolded = use(Unfolded);
  if (!text.trim()) return summary;
  return (
    <details
      open={unfolded.has(id)}
      onToggle={({ currentTarget: { open } }) => (open ? unfolded.add(id) : unfolded.delete(id))}
    >
      <summary className="cursor-pointer [details:not([open])>&]:truncate">{summary}</summary>
      <pre className="my-1 whitespace-pre-wrap rounded bg-sunken p-2">{withoutCodes(text).trimEnd()}</pre>
    </details>
  );
}

const opening = (text: string) => withoutCodes(text.trim().slice(0, 160)).split('\n')[0];

function AgentOutput({ event, line }: { event: Extract<EventJson, { type: 'agent' }>['event']; line: Line }) {
  const { key, text, result } = line;
  if (event.type === 'text') return <span className="whitespace-pre-wrap">{text}</span>;
  if (event.type === 'log')
    return <span className="whitespace-pre-wrap text-quiet">{withoutCodes(event.text).trimEnd()}</span>;
  const { name = '', input = '' } = event.type === 'tool' ? event : {};
  const { ok = true, output = '' } = event.type === 'tool' ? (result ?? {}) : event;
  const summary = (
    <code className={ok ? 'text-quiet' : 'text-bad'}>
      <b>{withoutCodes(name)}</b> {opening(input || output)}
    </code>
  );
  return <Folded id={key} summary={summary} text={`${input}\n\n${output}`.trim()} />;
}

function OwnContent<T extends keyof KindEvents>({ type, event }: { type: T; event: InWords<KindEvents[T]> }) {
  const Own: ComponentType<{ event: InWords<KindEvents[T]> }> | undefined = fromAllKinds('events')[type];
  return Own && <Own event={event} />;
}

function Content({ line }: { line: Line }): ReactNode {
  const { event, key } = line;
  const [t, named] = [useTranslations(), useWord()];
  switch (event.type) {
    case 'agent':
      return <AgentOutput event={event.event} line={line} />;
    case 'run':
      return <Status status={event.result ?? event.status} />;
    case 'phase':
      return <b>{`${event.title} · ${t(`status.${event.status}`)}`}</b>;
    case 'turn':
      return <TurnLine event={event} />;
    case 'steps':
      return t('board.steps', { done: event.done, total: event.total });
    case 'action':
      return (
        <Folded
          id={key}
          summary={<span className="text-warn">{t(`action.${event.action}`)}</span>}
          text={withoutCodes(event.reason)}
        />
      );
    case 'note':
      return (
        <span className="whitespace-pre-wrap font-medium text-accent">
          {t('activity.note', { text: withoutCodes(event.text) })}
        </span>
      );
    case 'verdict':
      return <Folded id={key} summary={<VerdictLine event={event} />} text={event.notes} />;
    case 'complaint': {
      const summary = t('activity.complaint', { role: t(`role.${event.role}`) });
      return <Folded id={key} summary={<span className="text-warn">{summary}</span>} text={withoutCodes(event.text)} />;
    }
    case 'task':
      if (event.wait)
        return (
          <span className="text-warn">
            <WaitReason wait={event.wait} />
          </span>
        );
      if (event.status === 'in_progress') return <span className="text-accent">{t(`board.stage.${event.stage}`)}</span>;
      return (
        <Status
          status={event.status}
          label={event.status === 'completed' && !event.landsNothing ? t('board.landed') : undefined}
        />
      );
    case 'attempt.failed': {
      const summary = t('activity.attemptFailed', { number: event.attempt, summary: withoutCodes(event.summary) });
      return <Folded id={key} summary={<span className="text-bad">{summary}</span>} text={event.detail} />;
    }
    case 'check':
      return (
        <Folded
          id={key}
          summary={<Status status={event.ok ? 'passed' : 'failed'} label={event.command} />}
          text={event.output}
        />
      );
    case 'decision':
      return `${withoutCodes(event.question)}${event.answer ? ` → ${event.answer}` : ''}${event.name ? ` (${event.name})` : ''}`;
    case 'adopted':
      return t('activity.adopted');
    case 'refused':
      return <span className="text-warn">{withoutCodes(event.message)}</span>;
    case 'moved':
      return t('activity.moved', { dir: event.dir });
    case 'taken_over':
      return t('activity.takenOver', { dir: event.dir });
    case 'server':
      return t('activity.server', { command: event.command, port: String(event.port) });
    case 'tests':
      return t(event.by === 'checks' ? 'activity.checks' : 'activity.tests', {
        passed: event.passed,
        total: event.total,
      });
    case 'pushed':
      return t('activity.pushed', { url: event.pullRequest ?? '' });
    case 'applied':
      return event.ok ? t('activity.applied') : withoutCodes(event.message);
    case 'error':
      return <span className="text-bad">{`${named(event.grade)}: ${withoutCodes(event.message)}`}</span>;
    case 'usage':
    case 'progress':
    case 'closed':
    case 'allowed':
    case 'surveyed':
      return null;
    default:
      return <OwnContent type={event.type} event={event} />;
  }
}

export const EventLine = memo(function EventLine({ line, showsTask }: { line: Line; showsTask: boolean }) {
  const { event } = line;
  const format = useFormatter();
  return (
    <div data-seq={event.seq} className="flex min-h-5 gap-3 px-3 hover:bg-sunken">
      <time dateTime={event.at} className="hidden shrink-0 text-quiet sm:block">
        {format.dateTime(new Date(event.at), CLOCK)}
      </time>
      {showsTask && (
        <code className="w-16 shrink-0 truncate text-quiet sm:w-28">
          {'task' in event && event.task && <TaskName task={event.task} />}
        </code>
      )}
      <div className="min-w-0 grow [&_svg]:self-center [&>span]:items-baseline">
        <Content line={line} />
      </div>
    </div>
  );
});
