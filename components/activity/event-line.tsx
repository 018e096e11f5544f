import { useFormatter, useTranslations } from 'next-intl';
import { memo, type ReactNode } from 'react';
import type { StoredEvent } from '../../lib/rules/events.ts';
import { WaitReason } from '../board/wait-reason.tsx';
import { CLOCK } from '../i18n/formats.ts';
import { Status } from '../ui/status.tsx';

// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes mean nothing on a page.
const withoutColours = (text: string) => text.replace(/\u001b\[[\d;]*m/g, '').trimEnd();

function Folded({ summary, text }: { summary: ReactNode; text: string }) {
  if (!text.trim()) return summary;
  return (
    <details>
      <summary className="cursor-pointer">{summary}</summary>
      <pre className="my-1 whitespace-pre-wrap rounded bg-sunken p-2">{withoutColours(text)}</pre>
    </details>
  );
}

function Output({ event }: Extract<StoredEvent, { type: 'agent' }>) {
  if (event.type === 'tool') {
    return (
      <code className="line-clamp-3 text-quiet">
        <b>{event.name}</b> {event.input}
      </code>
    );
  }
  if (event.type !== 'tool_result') {
    return (
      <span className={`whitespace-pre-wrap ${event.type === 'log' ? 'text-quiet' : ''}`}>
        {withoutColours(event.text)}
      </span>
    );
  }
  const [first = ''] = withoutColours(event.output).split('\n');
  const summary = <code className={event.ok ? 'text-quiet' : 'text-bad'}>{first.slice(0, 120)}</code>;
  return <Folded summary={summary} text={event.output.length > Math.min(first.length, 120) ? event.output : ''} />;
}

function Content({ event }: { event: StoredEvent }): ReactNode {
  const t = useTranslations();
  switch (event.type) {
    case 'agent':
      return <Output {...event} />;
    case 'run':
      return <Status status={event.result ?? event.status} />;
    case 'phase':
      return <b>{`${t(`phase.${event.phase}`)} · ${t(`status.${event.status}`)}`}</b>;
    case 'turn':
      return `${t(`role.${event.role}`)} · ${t(`agent.${event.agent}.name`)}`;
    case 'steps':
      return t('board.steps', { done: event.done, total: event.total });
    case 'action':
      return <Folded summary={<span className="text-warn">{t(`action.${event.action}`)}</span>} text={event.reason} />;
    case 'verdict':
      return <Folded summary={`${t(`role.${event.role}`)}: ${event.verdict}`} text={event.notes} />;
    case 'task':
      if (event.wait)
        return (
          <span className="text-warn">
            <WaitReason wait={event.wait} />
          </span>
        );
      if (event.status === 'in_progress') return <span className="text-accent">{t(`board.stage.${event.stage}`)}</span>;
      return <Status status={event.status} label={event.status === 'completed' ? t('board.landed') : undefined} />;
    case 'attempt.failed': {
      const summary = t('activity.attemptFailed', { number: event.attempt, summary: event.summary });
      return <Folded summary={<span className="text-bad">{summary}</span>} text={event.detail} />;
    }
    case 'check':
      return (
        <Folded
          summary={<Status status={event.ok ? 'passed' : 'failed'} label={event.command} />}
          text={event.output}
        />
      );
    case 'decision':
      return `${event.question}${event.answer ? ` → ${event.answer}` : ''}`;
    case 'parsed':
      return t('activity.parsed', { industry: event.parse.industry, features: event.parse.features.join(', ') });
    case 'adopted':
      return t('activity.adopted');
    case 'planned':
      return t('activity.planned', { tasks: event.tasks, scenarios: event.scenarios });
    case 'round':
      return t('activity.round', { phase: event.phase, tasks: event.tasks, layers: event.layers });
    case 'ticked':
      return [
        ...event.conflicts,
        event.next ? t('milestone.next', { phase: event.next }) : t('milestone.complete'),
      ].join(' ');
    case 'measured':
      return event.rates
        ? t('activity.measured', { number: event.iteration, rate: event.rates.pixelRate.toFixed(1) })
        : event.problem;
    case 'restored':
      return t('activity.restored', { number: event.iteration });
    case 'server':
      return t('activity.server', { command: event.command, port: String(event.port) });
    case 'tests':
      return t('activity.tests', { passed: event.passed, total: event.total });
    case 'applied':
      return event.ok ? t('activity.applied') : event.message;
    case 'error':
      return <span className="text-bad">{`${event.grade}: ${event.message}`}</span>;
    case 'usage':
    case 'closed':
    case 'surveyed':
      return null;
    default:
      return event satisfies never;
  }
}

export const EventLine = memo(function EventLine({ event }: { event: StoredEvent }) {
  const format = useFormatter();
  return (
    <div data-seq={event.seq} className="flex gap-3 px-3 hover:bg-sunken">
      <time dateTime={event.at} className="hidden shrink-0 text-quiet sm:block">
        {format.dateTime(new Date(event.at), CLOCK)}
      </time>
      <code className="w-20 shrink-0 truncate text-quiet sm:w-28">{'task' in event && event.task}</code>
      <div className="min-w-0 grow [&_svg]:self-center [&>span]:items-baseline">
        <Content event={event} />
      </div>
    </div>
  );
});
