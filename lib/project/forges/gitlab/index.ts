import { type Account, type Author, type Comment, type Forge, type Issue, orRefused, type Pull } from '../forge.ts';
import { PAGE_SIZE as perPage } from '../http.ts';
import { abilitiesOf } from './abilities.ts';
import { ciOf } from './ci.ts';
import type { Discussion, Item, MergeRequest, Note, Project, User } from './client.ts';
import { as, clientFor, DEVELOPER } from './client.ts';
import { mergingOf } from './merging.ts';

const authorOf = (user: User): Author => ({ login: user?.username ?? '' });

const commentOf = ({ id, author, body, created_at: at, resolved_at: resolvedAt }: Note): Comment => ({
  ...{ id: String(id), author: authorOf(author), body, at },
  // A note in a thread that was resolved before it is resolved from the start.
  isSettled: Date.parse(resolvedAt ?? '') > Date.parse(at),
});

const isSaidOpenly = ({ system, internal }: Note) => !system && !internal;

const issueOf = (raw: Item): Issue => ({
  number: raw.iid,
  title: raw.title,
  body: raw.description ?? '',
  author: authorOf(raw.author),
  url: raw.web_url,
  isOpen: raw.state === 'opened',
  labels: raw.labels,
  updatedAt: raw.updated_at,
});

const pullOf = (raw: MergeRequest): Pull => ({
  number: raw.iid,
  url: raw.web_url,
  // A merge request is `locked` for the moment that a merge takes.
  state: raw.state === 'merged' || raw.state === 'closed' ? raw.state : 'open',
  title: raw.title,
  author: authorOf(raw.author),
  isFromElsewhere: raw.source_project_id !== raw.target_project_id,
  isDraft: raw.draft,
  head: raw.sha,
  base: raw.target_branch,
  body: raw.description ?? '',
  updatedAt: raw.updated_at,
  mayConflict: raw.has_conflicts,
});

export function gitlab(account: Account): Forge {
  const { url, path, headPath } = account;
  const api = clientFor(account);
  const { Issues: issues, IssueNotes: notes, MergeRequests: requests, MergeRequestDiscussions: discussions } = api;
  const project = (name: string) => as<Project>(api.Projects.show(name));

  async function standingOf(username: string) {
    const [user] = await api.Users.all({ username });
    if (!user) return 'outsider';
    if ((await as<{ bot?: boolean }>(api.Users.show(user.id))).bot) return 'bot';
    const member = await api.ProjectMembers.show(path, user.id, { includeInherited: true }).catch(orRefused(404));
    return Number(member?.access_level) >= DEVELOPER ? 'writer' : 'outsider';
  }

  return {
    ...mergingOf(api, account),
    defaultBranch: async () => (await project(path)).default_branch,
    standingOf: async ({ login }) => (await standingOf(login).catch(orRefused(403))) ?? 'unknown',
    abilities: () => abilitiesOf(api, account),
    ci: (commit, pull) => ciOf(api, account, commit, pull),

    async issues(label) {
      const which = label ? { labels: label } : { maxPages: 1 };
      return (await as<Item[]>(issues.all({ projectId: path, state: 'opened', perPage, ...which }))).map(issueOf);
    },
    issue: (number) => as<Item>(issues.show(number, { projectId: path })).then(issueOf, orRefused(404)),
    async labelling(number, label) {
      type Event = { id: number; action: string; user: User; label: { name: string } | null };
      const events = await as<Event[]>(api.IssueLabelEvents.all(path, number, { perPage }));
      const last = events.findLast((one) => one.action === 'add' && one.label?.name === label);
      return last ? { id: String(last.id), by: authorOf(last.user) } : null;
    },
    issueComments: async (number) =>
      (await as<Note[]>(notes.all(path, number, { sort: 'asc', perPage }))).filter(isSaidOpenly).map(commentOf),
    commentOnIssue: (number, body, id) =>
      id ? notes.edit(path, number, Number(id), { body }) : notes.create(path, number, body),

    openPulls: async () =>
      (await as<MergeRequest[]>(requests.all({ projectId: path, state: 'opened', perPage, maxPages: 1 }))).map(pullOf),
    refOfPull: (number) => `refs/merge-requests/${number}/head`,
    pullComments: async (number) =>
      (await as<Note[]>(api.MergeRequestNotes.all(path, number, { sort: 'asc', perPage })))
        .filter(isSaidOpenly)
        .map(commentOf),
    commentOnPull: (number, body, id) =>
      id
        ? api.MergeRequestNotes.edit(path, number, Number(id), { body })
        : api.MergeRequestNotes.create(path, number, body),
    async findPull(sourceBranch) {
      const { id } = await project(headPath);
      const open = await as<MergeRequest[]>(requests.all({ projectId: path, state: 'opened', sourceBranch, perPage }));
      const found = open.find(({ source_project_id }) => source_project_id === id);
      return found ? pullOf(found) : null;
    },
    isBaseOfAny: async (targetBranch) =>
      (await requests.all({ projectId: headPath, state: 'opened', targetBranch, maxPages: 1 })).length > 0,
    async openPull({ branch, base, title, body, isDraft }) {
      const more = { description: body, targetProjectId: (await project(path)).id };
      return pullOf(await as(requests.create(headPath, branch, base, isDraft ? `Draft: ${title}` : title, more)));
    },
    pull: async (number) => pullOf(await as(requests.show(path, number))),
    describePull: (number, description) => requests.edit(path, number, { description }),
    async stirredPulls() {
      const listed = await as<Item[]>(requests.all({ projectId: path, orderBy: 'updated_at', perPage, maxPages: 1 }));
      return new Map(listed.map(({ iid, updated_at }) => [iid, updated_at]));
    },
    async discussion(number) {
      const threads = await as<Discussion[]>(discussions.all(path, number, { perPage }));
      const comments = threads.flatMap(({ id, individual_note, notes: said }) => {
        const { new_path, new_line, old_line } = said[0]?.position ?? {};
        const thread = { id, path: new_path, line: new_line ?? old_line ?? undefined, isOld: !new_line };
        return said.filter(isSaidOpenly).map((note) => ({ ...commentOf(note), ...(!individual_note && { thread }) }));
      });
      const reviewers = await as<{ user: User; state: string }[]>(requests.showReviewers(path, number));
      const objecting = reviewers.filter(({ state }) => state === 'requested_changes');
      // Only GitLab's own note of an approval says when it was given.
      const approvals = threads
        .flatMap(({ notes: said }) =>
          said.filter(({ system, body }) => system && body === 'approved this merge request'),
        )
        .map(({ author, created_at: at }) => ({ login: authorOf(author).login, at }));
      return { comments, approvals, objectors: objecting.map(({ user }) => authorOf(user)) };
    },
    reply: (number, body, thread) =>
      thread ? discussions.addNote(path, number, thread.id, body) : api.MergeRequestNotes.create(path, number, body),
    async attach(_number, filename, png) {
      const file = { filename, content: new Blob([png], { type: 'image/png' }) };
      return new URL((await as<{ full_path: string }>(api.Projects.uploadForReference(path, file))).full_path, url)
        .href;
    },
  };
}
