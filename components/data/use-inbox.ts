import { useQuery } from '@tanstack/react-query';
import type { InboxJson } from '../../lib/kinds/types.ts';
import { api } from './api.ts';

export const useInbox = () =>
  useQuery({ queryKey: ['inbox'], queryFn: () => api<InboxJson>('/decisions'), refetchInterval: 3000 });
