// Gitbeaker, with its requests going through `forgeFetch`.

import { Gitlab } from '@gitbeaker/core';
import { createRequesterFn } from '@gitbeaker/requester-utils';
import type { Account } from '../forge.ts';
import { forgeFetch } from '../http.ts';

export const [DEVELOPER, MAINTAINER] = [30, 40];

export type User = { username: string } | null;

export interface Note {
  id: number;
  author: User;
  body: string;
  created_at: string;
  system: boolean;
  /** Only members may read it. */
  internal?: boolean;
  resolvable?: boolean;
  resolved?: boolean;
  resolved_at?: string | null;
  position?: { new_path: string; new_line: number | null; old_line: number | null } | null;
}

export type Discussion = { id: string; individual_note: boolean; notes: Note[] };

export interface Item {
  iid: number;
  title: string;
  description: string | null;
  author: User;
  web_url: string;
  state: string;
  labels: string[];
  updated_at: string;
}

export interface Pipeline {
  id: number;
  project_id: number;
  sha: string;
  ref: string;
  status: string;
  yaml_errors?: string | null;
}

export interface MergeRequest extends Item {
  draft: boolean;
  sha: string;
  target_branch: string;
  source_project_id: number;
  target_project_id: number;
  has_conflicts: boolean;
  detailed_merge_status: string;
  /** Left out for a token that may not read pipelines. */
  head_pipeline?: Pipeline | null;
  user?: { can_merge: boolean };
}

export interface Project {
  id: number;
  default_branch: string;
  merge_trains_enabled?: boolean;
  permissions?: Record<'project_access' | 'group_access', { access_level: number } | null>;
}

/** Gitbeaker's types allow for both letter cases, and for fields that are only there on request. */
export const as = <T>(answer: Promise<unknown>) => answer as Promise<T>;

export function clientFor({ url, token }: Account) {
  const send = forgeFetch(url, token);
  const requesterFn = createRequesterFn(
    async (_service, options) => options,
    async (endpoint, options) => {
      const { prefixUrl, searchParams = '', method, headers, body } = options as Record<string, string>;
      const address = `${prefixUrl?.replace(/\/?$/, '/')}${endpoint}?${searchParams}`;
      const response = await send(address, { method, headers: new Headers(Object(headers)), body });
      const isJson = response.headers.get('content-type')?.includes('json');
      const answer = await (isJson ? response.json() : response.text());
      return { body: answer, headers: Object.fromEntries(response.headers), status: response.status };
    },
  );
  // As a bearer's, a token is dropped when a redirect leads to another host.
  return new Gitlab({ host: url, oauthToken: token, requesterFn });
}
export type Client = ReturnType<typeof clientFor>;
