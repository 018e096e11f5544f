// What GitHub and Gitea have in common, since Gitea's API is modelled on GitHub's.

import { Octokit } from '@octokit/core';
import { paginateRest } from '@octokit/plugin-paginate-rest';
import type { Account, Comment, Discussion, Forge, Issue, Pull } from './forge.ts';
import { ForgeError, orRefused } from './forge.ts';
import { forgeFetch, PAGE_SIZE } from './http.ts';

export const Paging = Octokit.plugin(paginateRest);

export type User = { login: string } | null;

export interface RawComment {
  id: number;
  user: User;
  body: string | null;
  created_at: string;
}

export interface RawReview extends Omit<RawComment, 'created_at'> {
  state: string;
  submitted_at: string;
  dismissed?: boolean;
}

interface RawIssue {
  number: number;
  title: string;
  body: string | null;
  user: User;
  html_url: string;
  state: string;
  labels: { name: string }[];
  updated_at: string;
  pull_request?: object | null;
}

export interface RawPull {
  number: number;
  html_url: string;
  state: string;
  draft?: boolean;
  merged_at: string | null;
  mergeable?: boolean | null;
  body: string | null;
  updated_at: string;
  head: { sha: string; ref: string; repo: { full_name: string } | null };
  base: { ref: string };
}

export const commentOf = ({ id, user, body, created_at }: RawComment, prefix = ''): Comment => ({
  id: prefix + id,
  author: user?.login ?? '',
  body: body ?? '',
  at: created_at,
});

const issueOf = (raw: RawIssue): Issue => ({
  number: raw.number,
  title: raw.title,
  body: raw.body ?? '',
  author: raw.user?.login ?? '',
  url: raw.html_url,
  isOpen: raw.state === 'open',
  labels: raw.labels.map(({ name }) => name),
  updatedAt: raw.updated_at,
});

export const pullOf = (raw: RawPull): Pull => ({
  number: raw.number,
  url: raw.html_url,
  state: raw.merged_at ? 'merged' : raw.state === 'open' ? 'open' : 'closed',
  isDraft: raw.draft ?? false,
  head: raw.head.sha,
  base: raw.base.ref,
  body: raw.body ?? '',
  updatedAt: raw.updated_at,
  mayConflict: raw.mergeable === false,
});

export const isSameName = (one = '', other = '') => one.toLowerCase() === other.toLowerCase();

/** `objection` is the forge's word for a review that asks for changes. */
export function discussionOf(comments: Comment[], reviews: RawReview[], objection: string): Discussion {
  const verdicts = reviews.filter(({ state }) => [objection, 'APPROVED', 'DISMISSED'].includes(state));
  const latest = new Map(verdicts.map((review) => [review.user?.login ?? '', review]));
  const summaries = reviews
    .filter(({ body }) => body)
    .map((review) => ({
      ...commentOf({ ...review, created_at: review.submitted_at }, 'review-'),
      isSettled: review.dismissed || review.state === 'APPROVED' || review.state === 'DISMISSED',
    }));
  return {
    comments: [...comments, ...summaries],
    objectors: [...latest].flatMap(([login, { state, dismissed }]) => (state === objection && !dismissed ? login : [])),
  };
}

export const optionsFor = (baseUrl: string, token: string) => ({
  baseUrl,
  auth: token,
  userAgent: 'zeus',
  request: { fetch: forgeFetch(baseUrl, token) },
});

/** Requests to one repository. A route is a method and a path within it. `size` names the length of a page. */
export function restOf(octokit: InstanceType<typeof Paging>, { path, headPath }: Account, size: string) {
  octokit.hook.error('request', (error) => {
    throw error.cause instanceof ForgeError ? error.cause : error;
  });
  const [owner, repo] = path.split('/');
  const whole = (route: string) => route.replace(' ', ' /repos/{owner}/{repo}').trimEnd();
  const ask = async <T>(route: string, params = {}): Promise<T> =>
    (await octokit.request(whole(route), { owner, repo, ...params })).data;
  const first = <T>(route: string, params = {}) => ask<T[]>(route, { ...params, [size]: PAGE_SIZE });
  const all = <T>(route: string, params = {}) =>
    octokit.paginate<T>(whole(route), { owner, repo, ...params, [size]: PAGE_SIZE });

  const common = {
    defaultBranch: async () => (await ask<{ default_branch: string }>('GET ')).default_branch,
    async issue(number) {
      const raw = await ask<RawIssue>('GET /issues/{number}', { number }).catch(orRefused(404, 410));
      return raw && !raw.pull_request ? issueOf(raw) : null;
    },
    issueComments: async (number) =>
      (await all<RawComment>('GET /issues/{number}/comments', { number })).map((raw) => commentOf(raw)),
    commentOnIssue: (number, body, id?: string) =>
      id ? ask('PATCH /issues/comments/{id}', { id, body }) : ask('POST /issues/{number}/comments', { number, body }),
    pull: async (number) => pullOf(await ask('GET /pulls/{number}', { number })),
    describePull: (number, body) => ask('PATCH /pulls/{number}', { number, body }),
  } satisfies Partial<Forge>;

  return {
    ...{ ask, first, all, common },
    /** A branch as the repository names it. */
    headOf: (branch: string) => (headPath === path ? branch : `${headPath.split('/')[0]}:${branch}`),
    async issues(label: string | undefined, params = {}): Promise<Issue[]> {
      const listed = await (label ? all : first)<RawIssue>('GET /issues', { state: 'open', labels: label, ...params });
      // Gitea ignores a label that does not exist.
      const isWanted = ({ labels }: RawIssue) => !label || labels.some(({ name }) => isSameName(name, label));
      return listed.filter((raw) => !raw.pull_request && isWanted(raw)).map(issueOf);
    },
    async stirred(order: object) {
      const listed = await first<RawPull>('GET /pulls', { state: 'all', ...order });
      return new Map(listed.map(({ number, updated_at }) => [number, updated_at]));
    },
    async hasWriteAccess(login: string): Promise<boolean> {
      const route = 'GET /collaborators/{login}/permission';
      const found = await ask<{ permission: string }>(route, { login }).catch(orRefused(404));
      return ['write', 'admin', 'owner'].includes(found?.permission ?? '');
    },
  };
}
