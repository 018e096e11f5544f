import { useQuery } from '@tanstack/react-query';
import type { SpendJson } from '../../lib/service/settings/spend.ts';
import { api } from './api.ts';

export const useSpend = () =>
  useQuery({ queryKey: ['spend'], queryFn: () => api<SpendJson>('/spend'), refetchInterval: 10_000 });
