// What GitHub and Gitea have in common, since Gitea's API is modelled on GitHub's.

import { Octokit } from '@octokit/core';
import { paginateRest } from '@octokit/plugin-paginate-rest';
import type { Account, Author, Comment, Discussion, Forge, Issue, Pull } from './forge.ts';
import { ForgeError, isSameName, latestOf, orRefused } from './forge.ts';
import { forgeFetch, PAGE_SIZE } from './http.ts';

export const Paging = Octokit.plugin(paginateRest);

export type User = { id: number; login: string; type?: string } | null;

interface Signed {
  user: User;
  /** GitHub's sign of an insider. */
  author_association?: string;
  /** Gitea's, on a review. */
  official?: boolean;
}

export interface RawComment extends Signed {
  id: number;
  body: string | null;
  created_at: string;
}

export interface RawReview extends Omit<RawComment, 'created_at'> {
  state: string;
  submitted_at: string;
  dismissed?: boolean;
}

interface RawIssue extends Signed {
  number: number;
  title: string;
  body: string | null;
  html_url: string;
  state: string;
  labels: { name: string }[];
  updated_at: string;
  pull_request?: object | null;
}

export interface RawPull extends Signed {
  number: number;
  title: string;
  html_url: string;
  state: string;
  draft?: boolean;
  merged_at: string | null;
  mergeable?: boolean | null;
  mergeable_state?: string;
  body: string | null;
  updated_at: string;
  head: { sha: string; ref: string; repo: { full_name: string } | null };
  base: { ref: string; repo?: { full_name: string } };
}

export interface RawRepository {
  default_branch: string;
  private: boolean;
  owner: { login: string };
  permissions?: { admin: boolean; push: boolean };
}

export const authorOf = ({ user, author_association: association = '', official = false }: Signed): Author => ({
  login: user?.login ?? '',
  // The user of Gitea's Actions has the id -2.
  isBot: user?.type === 'Bot' || user?.id === -2,
  isInsider: official || ['OWNER', 'MEMBER', 'COLLABORATOR'].includes(association),
});

export const commentOf = (raw: RawComment, prefix = ''): Comment => ({
  id: prefix + raw.id,
  author: authorOf(raw),
  body: raw.body ?? '',
  at: raw.created_at,
});

const issueOf = (raw: RawIssue): Issue => ({
  number: raw.number,
  title: raw.title,
  body: raw.body ?? '',
  author: authorOf(raw),
  url: raw.html_url,
  isOpen: raw.state === 'open',
  labels: raw.labels.map(({ name }) => name),
  updatedAt: raw.updated_at,
});

const isAtHome = ({ head: { repo }, base, user }: RawPull) =>
  Boolean(repo) &&
  (isSameName(repo?.full_name, base.repo?.full_name) || isSameName(repo?.full_name.split('/')[0], user?.login));

export const pullOf = (raw: RawPull): Pull => ({
  number: raw.number,
  url: raw.html_url,
  state: raw.merged_at ? 'merged' : raw.state === 'open' ? 'open' : 'closed',
  title: raw.title,
  author: authorOf(raw),
  isFromElsewhere: !isAtHome(raw),
  isDraft: raw.draft ?? false,
  head: raw.head.sha,
  base: raw.base.ref,
  body: raw.body ?? '',
  updatedAt: raw.updated_at,
  mayConflict: raw.mergeable === false,
  mergeState: raw.mergeable_state,
});

/** `objection` is the forge's word for a review that asks for changes. */
export function discussionOf(comments: Comment[], reviews: RawReview[], objection: string): Discussion {
  const verdicts = reviews.filter(({ state }) => [objection, 'APPROVED', 'DISMISSED'].includes(state));
  const latest = latestOf(verdicts, ({ user }) => user?.login ?? '');
  const insiders = reviews.map(authorOf).filter(({ isInsider }) => isInsider);
  const vouchedFor = (author: Author) => insiders.find(({ login }) => login === author.login) ?? author;
  const summaries = reviews
    .filter(({ body }) => body)
    .map((review) => ({
      ...commentOf({ ...review, created_at: review.submitted_at }, 'review-'),
      isSettled: review.dismissed || review.state === 'APPROVED' || review.state === 'DISMISSED',
    }));
  return {
    comments: [...comments, ...summaries].map((comment) => ({ ...comment, author: vouchedFor(comment.author) })),
    objectors: latest.filter(({ state, dismissed }) => state === objection && !dismissed).map(authorOf),
    approvals: latest
      .filter(({ state, dismissed }) => state === 'APPROVED' && !dismissed)
      .map(({ user, submitted_at: at }) => ({ login: user?.login ?? '', at })),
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
  const request = (route: string, params = {}) => octokit.request(whole(route), { owner, repo, ...params });
  const ask = async <T>(route: string, params = {}): Promise<T> => (await request(route, params)).data;
  const first = <T>(route: string, params = {}) => ask<T[]>(route, { ...params, [size]: PAGE_SIZE });
  const all = <T>(route: string, params = {}) =>
    octokit.paginate<T>(whole(route), { owner, repo, ...params, [size]: PAGE_SIZE });

  const common = {
    defaultBranch: async () => (await ask<RawRepository>('GET ')).default_branch,
    async issue(number) {
      const raw = await ask<RawIssue>('GET /issues/{number}', { number }).catch(orRefused(404, 410));
      return raw && !raw.pull_request ? issueOf(raw) : null;
    },
    issueComments: async (number) =>
      (await all<RawComment>('GET /issues/{number}/comments', { number })).map((raw) => commentOf(raw)),
    commentOnIssue: (number, body, id?: string) =>
      id ? ask('PATCH /issues/comments/{id}', { id, body }) : ask('POST /issues/{number}/comments', { number, body }),
    pull: async (number) => pullOf(await ask('GET /pulls/{number}', { number })),
    openPulls: async () => (await first<RawPull>('GET /pulls', { state: 'open' })).map(pullOf),
    refOfPull: (number) => `refs/pull/${number}/head`,
    describePull: (number, body) => ask('PATCH /pulls/{number}', { number, body }),
  } satisfies Partial<Forge>;

  return {
    ...{ request, ask, first, all },
    // A pull request is an issue too.
    common: { ...common, pullComments: common.issueComments, commentOnPull: common.commentOnIssue },
    /** For the parameters of a request to the repository that has Zeus's branches. */
    atHead: { owner: headPath.split('/')[0], repo: headPath.split('/')[1] },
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
    /** Null where the token may not ask that. */
    async hasWriteAccess(login: string): Promise<boolean | null> {
      const route = 'GET /collaborators/{login}/permission';
      return ask<{ permission: string }>(route, { login })
        .then(({ permission }) => ['write', 'admin', 'owner'].includes(permission))
        .catch((error) => orRefused(404)(error) ?? false)
        .catch(orRefused(403));
    },
  };
}
export type Rest = ReturnType<typeof restOf>;
