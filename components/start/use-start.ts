import { useMutation } from '@tanstack/react-query';
import { useLocale } from 'use-intl';
import { useLocation } from 'wouter';
import type { AgentName } from '../../lib/core/rules/settings.ts';
import type { RunJson } from '../../lib/kinds/types.ts';
import type { AgentsJson } from '../../lib/shared/api/agents.ts';
import { api, useRoute } from '../data/api.ts';
import { useKept } from '../data/use-kept.ts';
import { forgetFields } from './kept-fields.tsx';

export const useAgents = () => useRoute<AgentsJson>(['agents'], '/agents');

/** The choice of an agent, and the request that starts a run and opens its page. */
export function useStart<Request extends object>({
  needsModel,
  needsAgent = true,
}: {
  needsModel: boolean;
  needsAgent?: boolean;
}) {
  const [, navigate] = useLocation();
  const [picked, pick] = useKept<AgentName>('field:agent');
  const [known, language] = [useAgents(), useLocale()];
  const start = useMutation({
    mutationFn: async (request: Request | Promise<Request>) =>
      api<RunJson>('/runs', { body: { ...(await request), language } }),
    onSuccess: ({ id }) => [forgetFields(), navigate(`/runs/${id}`)],
  });
  const agents = known.data?.agents.filter(({ usesModel }) => usesModel || !needsModel) ?? [];
  // An agent that costs money is never chosen for the user.
  const named = (wanted: unknown) => agents.find(({ name }) => name === wanted)?.name;
  const agent = named(picked) ?? named(known.data?.default);
  return {
    agent,
    picker: { agents, chosen: agent, onChoose: pick },
    others: agents.filter((one) => one.installed && one.usesModel && one.name !== agent).map(({ name }) => name),
    start: start.mutate,
    busy: start.isPending || start.isSuccess || (needsAgent && !agent),
    error: start.error ?? known.error,
  };
}
