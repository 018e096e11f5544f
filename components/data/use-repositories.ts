import { useQuery } from '@tanstack/react-query';
import type { RepositoryJson } from '../../lib/shared/api/pulls.ts';
import { isGitUrl } from '../../lib/system/git/url.ts';
import { api } from './api.ts';

export const REPOSITORIES = ['known repositories'];

export const useRepositories = () =>
  useQuery({
    queryKey: REPOSITORIES,
    queryFn: () => api<{ repositories: RepositoryJson[] }>('/repositories'),
    refetchInterval: 10_000,
  });

/** What a person has typed, as a request has it. */
export const repositoryAt = (typed: string) => (isGitUrl(typed) ? { url: typed } : { dir: typed });

export const repositoryQuery = (typed: string) => new URLSearchParams(Object.entries(repositoryAt(typed)));
