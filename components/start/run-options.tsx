import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { BUDGET_UNITS } from '../../lib/core/rules/budget.ts';
import { AGENT_NAMES } from '../../lib/core/rules/settings.ts';
import { type Contenders, ContestOptions, contestIn } from '../contest/contest-options.tsx';
import { useSpend } from '../data/use-spend.ts';
import { Field } from '../ui/field.tsx';
import type { ReadField } from '../ui/form.ts';
import { KeptInput, KeptSelect } from './kept-fields.tsx';

export function readOptions(field: ReadField) {
  const agent = (name: string) => AGENT_NAMES.find((candidate) => candidate === field(name));
  const [judge, contest] = [agent('judge'), field('contest')];
  return {
    oversight: field('ask') ? ('ask' as const) : ('auto' as const),
    roles: judge && { reviewer: { agent: judge }, architect: { agent: judge } },
    fallbackAgent: agent('fallback'),
    contest: contest ? contestIn(contest) : undefined,
    contestOnFailure: Boolean(contest && field('contestOnFailure')) || undefined,
    budget: Object.fromEntries(BUDGET_UNITS.flatMap((unit) => (field(unit) ? [[unit, Number(field(unit))]] : []))),
  };
}

interface Props extends Contenders {
  offersJudge?: boolean;
  /** A kind's own options, before and after the rest. */
  first?: ReactNode;
  children?: ReactNode;
}

export function RunOptions({ offersJudge = true, first, children, ...contenders }: Props) {
  const { others } = contenders;
  const t = useTranslations();
  const saved = useSpend().data?.limits.budget;
  const choice = (name: string, label: string, none: string, describe: (agent: string) => string) => (
    <Field label={label}>
      <KeptSelect name={name}>
        <option value="">{none}</option>
        {others.map((agent) => (
          <option key={agent} value={agent}>
            {describe(t(`agent.${agent}.name`))}
          </option>
        ))}
      </KeptSelect>
    </Field>
  );
  return (
    <details className="min-w-0 grow">
      <summary className="w-fit cursor-pointer py-1.5 text-quiet">{t('start.options')}</summary>
      <div className="mt-2 grid grid-cols-1 gap-4">
        {first}
        {others.length > 0 && (
          <div className="grid gap-2 sm:grid-cols-2">
            {offersJudge && choice('judge', t('start.reviewer'), t('start.sameAgent'), (agent) => agent)}
            {choice('fallback', t('start.fallback'), t('start.noFallback'), (agent) =>
              t('start.useFallback', { agent }),
            )}
          </div>
        )}
        {offersJudge && <ContestOptions {...contenders} />}
        <fieldset className="grid grid-cols-3 gap-2">
          <legend className="mb-1 font-medium">{t('start.budget')}</legend>
          {BUDGET_UNITS.map((unit) => (
            <label key={unit} htmlFor={`budget-${unit}`} className="grid content-end gap-1">
              <span className="text-quiet text-xs">{t(`start.${unit}`)}</span>
              <KeptInput
                id={`budget-${unit}`}
                name={unit}
                type="number"
                min={0.01}
                step="any"
                placeholder={saved?.[unit]?.toString()}
              />
            </label>
          ))}
        </fieldset>
        {children}
      </div>
    </details>
  );
}
