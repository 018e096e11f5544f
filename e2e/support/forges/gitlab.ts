// Written from GitLab's documentation of its REST API.
import { paged, Refused, route, standIn, WRITERS } from './stand-in.ts';

const PROJECT = '/projects/team%2Fcalc';
const USERS = [...WRITERS, 'stranger'];

const note = ({ id, by, body, at, path, line }) => ({
  ...{ id, body, author: { username: by }, created_at: at, system: false },
  ...(path && { resolved: false, position: { new_path: path, new_line: line, old_line: null } }),
});

function routesOf(world, { url, body: sent }) {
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
      has_conflicts: one.tree === null,
    },
  });
  const page = (items) => paged(items, url);
  const say = (number, more = {}) => ({
    status: 201,
    body: note(world.say(number, { by: 'owner', body: sent.body, ...more })),
  });
  return {
    'GET /users': () => page([{ id: USERS.indexOf(query('username')) + 1 }]),
    [`GET ${PROJECT}`]: () => ({ body: { id: 1, default_branch: 'main' } }),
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
    [`PUT ${PROJECT}/issues/{iid}/notes/{id}`]: (number, id) => ({
      body: note(
        Object.assign(
          world.item(number).comments.find((one) => one.id === Number(id)),
          sent,
        ),
      ),
    }),
    [`GET ${PROJECT}/merge_requests`]: () =>
      page(
        world
          .pulls()
          .filter(({ state, branch }) => !query('state') || (state === 'open' && branch === query('source_branch')))
          .map(request),
      ),
    [`POST ${PROJECT}/merge_requests`]() {
      const { title, description: body, source_branch: branch, target_branch: base } = sent;
      const { number } = world.add({ by: 'owner', title, body, branch, base, isDraft: title.startsWith('Draft:') });
      return { status: 201, body: request(world.pull(number)) };
    },
    [`GET ${PROJECT}/merge_requests/{iid}`]: (number) => ({ body: request(world.pull(number)) }),
    [`PUT ${PROJECT}/merge_requests/{iid}`]: (number) => ({
      body: request(Object.assign(world.pull(number), { body: sent.description })),
    }),
    [`GET ${PROJECT}/merge_requests/{iid}/reviewers`]: () => ({ body: [] }),
    [`GET ${PROJECT}/merge_requests/{iid}/discussions`](number) {
      const { comments } = world.item(number);
      const pushed = {
        id: 'system',
        individual_note: true,
        notes: [{ ...note({ id: 1, by: 'maintainer', body: 'added 1 commit' }), system: true }],
      };
      const threads = comments
        .filter(({ thread }) => !thread)
        .map(({ id, path }) => ({
          id: `d${id}`,
          individual_note: !path,
          notes: comments.filter((one) => (one.thread ?? one.id) === id).map(note),
        }));
      return page([pushed, ...threads]);
    },
    [`POST ${PROJECT}/merge_requests/{iid}/discussions/d{id}/notes`](number, id) {
      const { path, line } = world.item(number).comments.find((one) => one.id === Number(id));
      return say(number, { path, line, thread: Number(id) });
    },
    [`POST ${PROJECT}/merge_requests/{iid}/notes`]: (number) => say(number),
    [`PUT ${PROJECT}/merge_requests/{iid}/merge`](number) {
      world.merge(number, sent.sha);
      return { body: request(world.item(number)) };
    },
    [`GET ${PROJECT}/repository/commits/{sha}/statuses`]: (commit) =>
      page(
        world.jobsOf(commit).map(({ id, name, passes }) => ({
          id,
          name,
          status: passes ? 'success' : 'failed',
          description: null,
          allow_failure: false,
        })),
      ),
    [`GET ${PROJECT}/jobs/{id}/trace`]: (id) => ({ body: world.job(id).log }),
    [`POST ${PROJECT}/jobs/{id}/retry`]: (id) => ({ status: 201, body: { id: world.rerun(id).id } }),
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

export const gitLab = () => standIn(api, ({ url, token }) => ({ GITLAB_HOST: url, GITLAB_TOKEN: token }));
