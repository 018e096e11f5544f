import { keepPreviousData } from '@tanstack/react-query';
import { useLocale } from 'use-intl';
import type { ChangesJson } from '../../lib/shared/api/review.ts';
import { useRoute } from '../data/api.ts';

/** A finished change stays as it is, so it is read once. */
export function useChanges(
  run: string,
  onlyNew: boolean,
  { path, enabled }: { path?: string; enabled?: boolean } = {},
) {
  const query = new URLSearchParams({ ...(onlyNew && { only: 'new' }), ...(path && { path }) });
  return useRoute<ChangesJson>(['changes', run, String(query), useLocale()], `/runs/${run}/changes?${query}`, {
    enabled,
    staleTime: Infinity,
    placeholderData: path ? undefined : keepPreviousData,
  });
}

/** A line that the page is asked to show. Each request is an object of its own, so that one can be repeated. */
export type Jump = { file: string; line: number | null };
