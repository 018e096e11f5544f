import { useMutation } from '@tanstack/react-query';
import { useFormatter, useTranslations } from 'use-intl';
import type { Trial } from '../../lib/agents/adapters/trial.ts';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { AgentName } from '../../lib/core/rules/settings.ts';
import { api } from '../data/api.ts';
import { Button } from '../ui/button.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { Output } from '../ui/output.tsx';
import { Status } from '../ui/status.tsx';

function Outcome({ trial: { steps, model, usage, durationMs, problem } }: { trial: Trial }) {
  const [t, format] = [useTranslations('trial'), useFormatter()];
  const dollars = { style: 'currency', currency: 'USD', maximumFractionDigits: 4 } as const;
  const facts = {
    model: model ?? t('notTold'),
    cost: usage.costUsd === null ? t('notTold') : format.number(usage.costUsd, dollars),
    tokens: format.number(usage.inputTokens + usage.outputTokens),
    time: format.number(durationMs / 1000, { style: 'unit', unit: 'second', maximumFractionDigits: 1 }),
  };
  return (
    <div className="grid grid-cols-1 gap-2 rounded-lg border bg-card p-3">
      <ul className="flex flex-wrap gap-x-4 gap-y-1">
        {steps.map(({ name, ok }) => (
          <li key={name}>
            <Status status={ok ? 'passed' : 'failed'} label={t(`${ok ? 'worked' : 'failed'}.${name}`)} />
          </li>
        ))}
      </ul>
      <dl className="flex flex-wrap gap-x-4 gap-y-1 text-xs">
        {(['model', 'cost', 'tokens', 'time'] as const).map((name) => (
          <div key={name} className="flex min-w-0 gap-1.5">
            <dt className="text-quiet">{t(name)}</dt>
            <dd className="truncate">{facts[name]}</dd>
          </div>
        ))}
      </dl>
      {problem && <Output text={withoutCodes(problem)} />}
    </div>
  );
}

/** The dashboard's `zeus doctor --try`. */
export function AgentTrial({ agent }: { agent: AgentName }) {
  const t = useTranslations();
  const trial = useMutation({ mutationFn: () => api<Trial>(`/agents/${agent}/try`, { body: {} }) });
  return (
    <div className="mt-2 grid grid-cols-1 gap-2">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <Button disabled={trial.isPending} onClick={() => trial.mutate()}>
          {t('trial.start')}
        </Button>
        <span className="text-quiet text-xs">
          {trial.isPending ? <Status status="running" label={t('trial.pending')} /> : t('trial.hint')}
        </span>
      </div>
      <div aria-live="polite" className="empty:hidden">
        <ErrorNotice error={trial.error} />
        {trial.data && <Outcome trial={trial.data} />}
      </div>
    </div>
  );
}
