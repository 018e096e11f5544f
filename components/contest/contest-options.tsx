import { useFormatter, useTranslations } from 'use-intl';
import { type AgentName, MOST_ENTRIES } from '../../lib/core/rules/settings.ts';
import { DOLLARS } from '../i18n/formats.ts';
import { useRecords } from '../start/agent-record.tsx';
import { KeptCheck, useField } from '../start/kept-fields.tsx';
import { fieldClass } from '../ui/button.tsx';

const COUNTS = Array.from({ length: MOST_ENTRIES - 1 }, (_, index) => index + 2);

export interface Contenders {
  agent?: AgentName;
  /** The installed agents with a model, apart from the chosen one. */
  others: AgentName[];
  repo?: string;
}

/** The field's value as a request has it. */
export const contestIn = (value: string) => Number(value) || (value.split(',') as AgentName[]);

export function ContestOptions({ agent, others, repo }: Contenders) {
  const [t, format] = [useTranslations(), useFormatter()];
  const [chosen, choose] = useField('contest', '');
  const single = useRecords(agent, repo).find(({ costPerLanded }) => costPerLanded)?.costPerLanded;
  const groups = [...others.map((other) => [other]), ...(others.length > 1 ? [others] : [])];
  const lineUps = agent ? groups.map((group) => [agent, ...group].slice(0, MOST_ENTRIES)) : [];
  const dollars = (amount: number) => format.number(amount, DOLLARS);
  return (
    <div className="grid gap-1">
      <label className="grid gap-1">
        <span className="font-medium">{t('contest.title')}</span>
        <select name="contest" className={fieldClass} value={chosen} onChange={(event) => choose(event.target.value)}>
          <option value="">{t('contest.none')}</option>
          {COUNTS.map((count) => (
            <option key={count} value={count}>
              {t('contest.offer', { count })}
            </option>
          ))}
          {lineUps.map((names) => (
            <option key={names.join()} value={names.join()}>
              {t('contest.offerAgents', { agents: names.map((name) => t(`agent.${name}.name`)).join(', ') })}
            </option>
          ))}
        </select>
      </label>
      {single && Number(chosen) > 0 && (
        <p className="text-quiet text-xs">
          {t('contest.likelyCost', { cost: dollars(single * Number(chosen)), single: dollars(single) })}
        </p>
      )}
      {chosen && <KeptCheck name="contestOnFailure">{t('contest.onFailure')}</KeptCheck>}
    </div>
  );
}
