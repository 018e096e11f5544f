// Written from GitLab's documentation of its REST API. `world.access` may have `scopes` and `readsPipelines`.
import { ciRoutes, headPipelineOf } from './gitlab-ci.ts';
import { paged, Refused, route, standIn, WRITERS } from './stand-in.ts';

const PROJECT = '/projects/(?:team%2Fcalc|1)';
const USERS = [...WRITERS, 'stranger'];
const LEVELS = { admin: 40, write: 30, read: 20 };
const UNMET = { approval: 'not_approved', resolvedThreads: 'discussions_not_resolved', upToDate: 'need_rebase' };

const note = ({ id, by, body, at, path, line, resolvedAt = null }) => ({
  ...{ id, body, author: { username: by }, created_at: at, system: false },
  ...(path && { resolvable: true, resolved: resolvedAt !== null, resolved_at: resolvedAt }),
  ...(path && { position: { new_path: path, new_line: line, old_line: null } }),
});

/** A test can set any `mergeState`. */
function mergeStatusOf(world, pull) {
  if (pull.mergeState) return pull.mergeState;
  if (pull.isDraft || !pull.tree) return pull.isDraft ? 'draft_status' : 'conflict';
  return UNMET[world.unmet(pull)[0]] ?? 'mergeable';
}

function routesOf(world, { url, body: sent }) {
  const { role, scopes = ['api'], readsPipelines = true } = world.access;
  // The default branch is protected, so only a maintainer merges into it.
  const mayMerge = role === 'admin';
  const query = (name) => url.searchParams.get(name);
  const item = ({ number, title, body, by, state, labels, at, branch }) => ({
    ...{ iid: number, title, description: body, author: { username: by }, labels, updated_at: at },
    state: state === 'open' ? 'opened' : state,
    web_url: `${world.url}/team/calc/-/${branch ? 'merge_requests' : 'issues'}/${number}`,
  });
  const request = (one) => ({
    ...item(one),
    ...{
      draft: one.isDraft,
      sha: one.head,
      target_branch: one.base,
      source_project_id: 1,
      target_project_id: 1,
      has_conflicts: one.tree === null,
    },
  });
  const whole = (one) => ({
    ...request(one),
    ...{ detailed_merge_status: mergeStatusOf(world, one), user: { can_merge: mayMerge } },
    ...(readsPipelines && { head_pipeline: one.state === 'open' ? headPipelineOf(world, one) : null }),
  });
  const edit = (number, id) => ({
    body: note(
      Object.assign(
        world.item(number).comments.find((one) => one.id === Number(id)),
        sent,
      ),
    ),
  });
  const merging = (number) => {
    if (!mayMerge) throw new Refused(401, '401 Unauthorized');
    if (mergeStatusOf(world, world.pull(number)) !== 'mergeable') throw new Refused(405, '405 Method Not Allowed');
    return world.item(number);
  };
  const page = (items) => paged(items, url);
  const say = (number, more = {}) => ({
    status: 201,
    body: note(world.say(number, { by: 'owner', body: sent.body, ...more })),
  });
  return {
    'GET /users': () => page([{ id: USERS.indexOf(query('username')) + 1 }]),
    'GET /users/{id}': (id) => ({ body: { id, bot: USERS[id - 1] === 'reviewer' } }),
    'GET /user': () => ({ body: { id: 1 } }),
    'GET /personal_access_tokens/self': () => ({ body: { scopes } }),
    ...ciRoutes(PROJECT, world, sent, page),
    [`GET ${PROJECT}`]: () => ({
      body: {
        ...{ id: 1, default_branch: 'main', merge_trains_enabled: world.rules.queue },
        permissions: { project_access: null, group_access: { access_level: LEVELS[role] } },
      },
    }),
    [`GET ${PROJECT}/repository/branches/main`]: () => ({ body: { protected: true, developers_can_merge: false } }),
    async [`POST ${PROJECT}/uploads`]() {
      const file = sent.get('file');
      world.uploads.push({ name: file.name, bytes: Buffer.from(await file.arrayBuffer()) });
      return { status: 201, body: { full_path: `/-/project/1/uploads/${world.id()}/${file.name}` } };
    },
    [`GET ${PROJECT}/members/all`]: () => page([]),
    [`GET ${PROJECT}/members/all/{id}`](id) {
      if (!WRITERS[id - 1]) throw new Refused(404, '404 Not found');
      return { body: { access_level: 30 } };
    },
    [`GET ${PROJECT}/issues`]: () =>
      page(
        world.items
          .filter(
            ({ state, labels, branch }) =>
              !branch && state === 'open' && (!query('labels') || labels.includes(query('labels'))),
          )
          .map(item),
      ),
    [`GET ${PROJECT}/issues/{iid}`]: (number) => ({ body: item(world.item(number)) }),
    [`GET ${PROJECT}/issues/{iid}/resource_label_events`]: (number) =>
      page(
        world.item(number).events.map(({ id, by, isAdded }) => ({
          id,
          action: isAdded ? 'add' : 'remove',
          user: { username: by },
          label: { name: 'zeus' },
        })),
      ),
    [`GET ${PROJECT}/issues/{iid}/notes`]: (number) => page(world.item(number).comments.map(note)),
    [`POST ${PROJECT}/issues/{iid}/notes`]: (number) => say(number),
    [`PUT ${PROJECT}/issues/{iid}/notes/{id}`]: edit,
    [`GET ${PROJECT}/merge_requests`]: () =>
      page(
        world
          .pulls()
          .filter(
            ({ state, branch, base }) =>
              !query('state') ||
              (state === 'open' &&
                branch === (query('source_branch') ?? branch) &&
                base === (query('target_branch') ?? base)),
          )
          .map(request),
      ),
    [`POST ${PROJECT}/merge_requests`]() {
      const { title, description: body, source_branch: branch, target_branch: base } = sent;
      const { number } = world.add({ by: 'owner', title, body, branch, base, isDraft: title.startsWith('Draft:') });
      return { status: 201, body: request(world.pull(number)) };
    },
    [`GET ${PROJECT}/merge_requests/{iid}`]: (number) => ({ body: whole(world.pull(number)) }),
    [`PUT ${PROJECT}/merge_requests/{iid}`]: (number) => ({
      body: request(Object.assign(world.pull(number), { body: sent.description })),
    }),
    [`GET ${PROJECT}/merge_requests/{iid}/reviewers`]: (number) => ({
      body: [...new Map(world.item(number).reviews.map(({ by, state }) => [by, state]))].map(([username, state]) => ({
        user: { username },
        state: state === 'APPROVED' ? 'approved' : 'requested_changes',
      })),
    }),
    [`GET ${PROJECT}/merge_requests/{iid}/discussions`](number) {
      const { comments } = world.item(number);
      const noted = (one) => ({ id: 'system', individual_note: true, notes: [{ ...note(one), system: true }] });
      const pushed = noted({ id: 1, by: 'maintainer', body: 'added 1 commit' });
      const approved = world
        .item(number)
        .reviews.flatMap((one) =>
          one.state === 'APPROVED' ? noted({ ...one, body: 'approved this merge request' }) : [],
        );
      const threads = comments
        .filter(({ thread }) => !thread)
        .map(({ id, path }) => ({
          id: `d${id}`,
          individual_note: !path,
          notes: comments.filter((one) => (one.thread ?? one.id) === id).map(note),
        }));
      return page([pushed, ...threads, ...approved]);
    },
    [`POST ${PROJECT}/merge_requests/{iid}/discussions/d{id}/notes`](number, id) {
      const { path, line } = world.item(number).comments.find((one) => one.id === Number(id));
      return say(number, { path, line, thread: Number(id) });
    },
    [`PUT ${PROJECT}/merge_requests/{iid}/discussions/d{id}`](number, id) {
      const { comments, resolved } = world.item(number);
      resolved.push(Number(id));
      for (const one of comments) if ((one.thread ?? one.id) === Number(id)) one.resolvedAt = world.now();
      return { body: {} };
    },
    [`GET ${PROJECT}/merge_requests/{iid}/notes`]: (number) => page(world.item(number).comments.map(note)),
    [`PUT ${PROJECT}/merge_requests/{iid}/notes/{id}`]: edit,
    [`POST ${PROJECT}/merge_requests/{iid}/notes`]: (number) => say(number),
    [`PUT ${PROJECT}/merge_requests/{iid}/merge`](number) {
      world.merge(merging(number).number, sent.sha);
      return { body: request(world.item(number)) };
    },
    [`GET ${PROJECT}/merge_trains/merge_requests/{iid}`](number) {
      if (!world.item(number).isQueued) throw new Refused(404, '404 Merge Train Merge Request Not Found');
      return { body: { status: 'fresh' } };
    },
    [`POST ${PROJECT}/merge_trains/merge_requests/{iid}`]: (number) =>
      Object.assign(merging(number), { isQueued: true }) && { status: 201, body: [] },
    [`POST ${PROJECT}/merge_requests/{iid}/cancel_merge_when_pipeline_succeeds`]: (number) =>
      Object.assign(world.item(number), { isQueued: false }) && { status: 201, body: {} },
  };
}

function api(world, request) {
  const { answer, params } = route(
    routesOf(world, request),
    request.method,
    request.url.pathname.replace('/api/v4', ''),
  );
  return answer(...params);
}

export const gitLab = () => standIn(api, 'failed', ({ url, token }) => ({ GITLAB_HOST: url, GITLAB_TOKEN: token }));
