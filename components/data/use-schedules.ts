import { useLocale } from 'use-intl';
import type { SchedulesJson } from '../../lib/shared/api/schedules.ts';
import { useRoute } from './api.ts';

/** `failing` are those that are on, and could start no run when they were last due. */
export function useSchedules() {
  const key = ['schedules', useLocale()];
  const { data, refetch } = useRoute<SchedulesJson>(key, '/schedules', { refetchInterval: 10_000 });
  const all = data?.schedules ?? [];
  return { all, failing: all.filter(({ hasFailed, nextAt }) => hasFailed && nextAt), refetch };
}
