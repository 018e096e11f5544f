import { useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { EventJson } from '../../lib/kinds/types.ts';
import { TurnLine } from '../activity/turn-line.tsx';
import { VerdictLine } from '../activity/verdict-line.tsx';
import { Output } from '../ui/output.tsx';
import { Status } from '../ui/status.tsx';

const SHOWN = ['turn', 'check', 'verdict', 'complaint', 'attempt.failed'] as const;

export type Fact = Extract<EventJson, { type: (typeof SHOWN)[number] }>;

/** A task's turns, checks, verdicts and failures, by attempt. */
export function attemptsIn(events: EventJson[], key: string): Map<number, Fact[]> {
  const attempts = new Map<number, Fact[]>();
  let number = 1;
  for (const event of events.filter((one): one is Fact => SHOWN.some((type) => type === one.type))) {
    if (event.task !== key) continue;
    if (event.type === 'turn') number = Math.max(1, event.attempt);
    attempts.set(number, [...(attempts.get(number) ?? []), event]);
  }
  return attempts;
}

export function FactRow({ fact }: { fact: Fact }) {
  const t = useTranslations();
  if (fact.type === 'turn')
    return (
      <p className="text-quiet">
        <TurnLine event={fact} />
      </p>
    );
  if (fact.type === 'attempt.failed') return <p className="font-medium text-bad">{withoutCodes(fact.summary)}</p>;
  if (fact.type === 'complaint') {
    return (
      <>
        <p className="font-medium text-warn">{t('activity.complaint', { role: t(`role.${fact.role}`) })}</p>
        <Output text={withoutCodes(fact.text)} />
      </>
    );
  }
  const text = fact.type === 'check' ? fact.output : fact.notes;
  return (
    <>
      {fact.type === 'check' ? (
        <p className="flex items-center gap-2">
          <Status status={fact.ok ? 'passed' : 'failed'} />
          <code className="text-xs">{fact.command}</code>
        </p>
      ) : (
        <p className="font-medium">
          <VerdictLine event={fact} />
        </p>
      )}
      {text && <Output text={text} />}
    </>
  );
}
