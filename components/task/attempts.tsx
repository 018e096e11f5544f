import { useFormatter, useTranslations } from 'next-intl';
import type { StoredEvent } from '../../lib/rules/events.ts';
import { TurnLine } from '../activity/turn-line.tsx';
import { VerdictLine } from '../activity/verdict-line.tsx';
import { CLOCK } from '../i18n/formats.ts';
import { useSay } from '../i18n/use-say.ts';
import { Output } from '../ui/output.tsx';
import { Empty } from '../ui/panel.tsx';
import { Status } from '../ui/status.tsx';

const SHOWN = ['turn', 'check', 'verdict', 'complaint', 'attempt.failed'] as const;
type Fact = Extract<StoredEvent, { type: (typeof SHOWN)[number] }>;

/** A task's turns, checks, verdicts and failures, by attempt. */
function attemptsIn(events: StoredEvent[], key: string): [number, Fact[]][] {
  const attempts = new Map<number, Fact[]>();
  let number = 1;
  for (const event of events.filter((one): one is Fact => SHOWN.some((type) => type === one.type))) {
    if (event.task !== key) continue;
    if (event.type === 'turn') number = Math.max(1, event.attempt);
    attempts.set(number, [...(attempts.get(number) ?? []), event]);
  }
  return [...attempts];
}

function FactRow({ fact }: { fact: Fact }) {
  const t = useTranslations();
  const say = useSay();
  if (fact.type === 'turn')
    return (
      <p className="text-quiet">
        <TurnLine event={fact} />
      </p>
    );
  if (fact.type === 'attempt.failed') return <p className="font-medium text-bad">{say(fact.summary)}</p>;
  if (fact.type === 'complaint') {
    return (
      <>
        <p className="font-medium text-warn">{t('activity.complaint', { role: t(`role.${fact.role}`) })}</p>
        <Output text={say(fact.text)} />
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

export function Attempts({ events, task }: { events: StoredEvent[]; task: string }) {
  const t = useTranslations();
  const [say, format] = [useSay(), useFormatter()];
  const attempts = attemptsIn(events, task);
  if (attempts.length === 0) return <Empty>{t('task.noAttempt')}</Empty>;
  return attempts.map(([number, facts], index) => {
    const cause = attempts[index - 1]?.[1].findLast((fact) => fact.type === 'attempt.failed');
    const hasOutput = facts.some((fact) => fact.type === 'check' && !fact.ok);
    const details = facts.flatMap((fact) =>
      fact.type === 'attempt.failed' && fact.detail && !hasOutput ? [fact] : [],
    );
    return (
      <section
        key={number}
        aria-label={t('board.attempt', { number })}
        className="grid grid-cols-1 gap-1.5 rounded-lg border bg-card p-3"
      >
        <h3 className="flex justify-between font-semibold">
          {t('board.attempt', { number })}
          <span className="font-normal text-quiet text-xs">{format.dateTime(new Date(facts[0]?.at ?? 0), CLOCK)}</span>
        </h3>
        {cause && <p className="text-warn">{t('board.retrying', { reason: say(cause.summary) })}</p>}
        {facts.map((fact) => (
          <FactRow key={fact.seq} fact={fact} />
        ))}
        {details.map(({ seq, detail }) => (
          <Output key={seq} text={detail} />
        ))}
      </section>
    );
  });
}
