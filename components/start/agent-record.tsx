import { useFormatter, useTranslations } from 'use-intl';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';
import type { AgentName } from '../../lib/core/rules/settings.ts';
import type { RecordJson } from '../../lib/shared/api/agents.ts';
import { useRoute } from '../data/api.ts';
import { repositoryQuery } from '../data/use-repositories.ts';
import { DOLLARS } from '../i18n/formats.ts';
import { useDuration } from '../ui/elapsed.tsx';

/** How the agent has done in the repository, by model. */
export function useRecords(agent: AgentName | undefined, repo: string | undefined) {
  const { data } = useRoute<RecordJson>(['record', repo], `/agents/record?${repositoryQuery(repo ?? '')}`, {
    enabled: repo !== undefined,
    retry: false,
  });
  return data?.records.filter((record) => record.agent === agent) ?? [];
}

/** A line for each of the agent's models that has worked in the repository. */
export function AgentRecord({ agent, repo }: { agent: AgentName; repo: string }) {
  const [t, format, duration] = [useTranslations('record'), useFormatter(), useDuration()];
  return useRecords(agent, repo).map(
    ({ model, firstLanded, firstAttempts, landed, entries, contestsWon, costPerLanded, msPerLanded }) => {
      const each = [
        costPerLanded !== null && format.number(costPerLanded, DOLLARS),
        msPerLanded !== null && duration(msPerLanded),
      ];
      const facts = [
        firstAttempts > 0 && t('first', { firstLanded, firstAttempts, share: firstLanded / firstAttempts }),
        entries > 0 && t('contests', { contestsWon, entries }),
        landed > 0 && t('each', { landed, each: each.filter(Boolean).join(', ') }),
      ].filter(Boolean);
      return (
        facts.length > 0 && (
          <span key={model} className="mt-1 block text-xs tabular-nums">
            <b className="font-medium">{model ? withoutCodes(model) : t('here')}</b> {facts.join(' · ')}
          </span>
        )
      );
    },
  );
}
