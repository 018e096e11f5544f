// A classic token has `scopes` in `world.access`. A fine-grained one has `permissions` there, and never reads checks.
import { ciRoutes } from './github-ci.ts';
import { answerGraphQl, merge, mergeStateOf } from './github-merging.ts';
import { conform } from './openapi.ts';
import { paged, Refused, route, standIn, WRITERS } from './stand-in.ts';

const REPO = '/repos/{owner}/{repo}';

/** By route: the permission of a fine-grained token, and whether the account has to be able to write. */
const NEEDS = [
  [/check-runs/, 'checks'],
  [/^POST .*\/actions\//, 'actions', true],
  [/\/actions\//, 'actions'],
  [/^POST .*\/statuses/, 'statuses', true],
  [/\/statuses/, 'statuses'],
  [/\/merge$/, 'contents', true],
  [/\/permission$/, 'metadata', true],
];

function admit({ access: { role, permissions } }, pattern) {
  const [, permission, isForWriters] = NEEDS.find(([path]) => path.test(pattern)) ?? [];
  if (permission && permissions && !['metadata', ...permissions].includes(permission))
    throw new Refused(403, 'Resource not accessible by personal access token');
  if (isForWriters && role === 'read') throw new Refused(403, 'Must have push access to repository');
}

const signed = (by) => ({
  user: by === 'reviewer' ? { login: 'reviewer[bot]', type: 'Bot' } : { login: by, type: 'User' },
  author_association: { owner: 'MEMBER', maintainer: 'MEMBER', hidden: 'CONTRIBUTOR' }[by] ?? 'NONE',
});

const comment = ({ id, by, body, at }) => ({ id, body, ...signed(by), created_at: at });
const onLine = (one) => ({
  ...comment(one),
  path: one.path,
  line: one.line,
  side: 'RIGHT',
  in_reply_to_id: one.thread,
});

function routesOf(world, request) {
  const { url, body: sent } = request;
  const { role, scopes = ['repo', 'workflow'], permissions } = world.access;
  const query = (name) => url.searchParams.get(name);
  const common = ({ number, title, body, by, state, at, branch }) => ({
    ...{ number, title, body, ...signed(by), state: state === 'open' ? state : 'closed', updated_at: at },
    html_url: `${world.url}/team/calc/${branch ? 'pull' : 'issues'}/${number}`,
  });
  const issue = (item) => ({
    ...common(item),
    labels: item.labels.map((name) => ({ name })),
    pull_request: item.branch && {},
  });
  const listed = (item) => ({
    ...common(item),
    ...{ draft: item.isDraft, merged_at: item.state === 'merged' ? item.at : null },
    ...{
      head: { sha: item.head, ref: item.branch, repo: { full_name: 'team/calc' } },
      base: { ref: item.base, repo: { full_name: 'team/calc' } },
    },
  });
  const pull = (number) => {
    const item = world.pull(number);
    return { ...listed(item), mergeable: item.tree !== null, mergeable_state: mergeStateOf(world, item).toLowerCase() };
  };
  const page = (items) => paged(items, url);
  const created = (body) => ({ status: 201, body });
  const said = (number, isOnLine) => world.item(number).comments.filter(({ path }) => Boolean(path) === isOnLine);
  return {
    ...ciRoutes(world, request, page),
    [`GET ${REPO}`]: () => ({
      headers: permissions ? {} : { 'x-oauth-scopes': scopes.join(', ') },
      body: {
        default_branch: 'main',
        private: true,
        permissions: { admin: role === 'admin', push: role !== 'read', pull: true },
      },
    }),
    [`GET ${REPO}/assignees/{assignee}`](login) {
      if (!WRITERS.includes(login)) throw new Refused(404, 'Not Found');
      return { status: 204 };
    },
    [`GET ${REPO}/collaborators/{username}/permission`]: (login) => ({
      body: { permission: WRITERS.includes(login) ? 'write' : 'read' },
    }),
    [`GET ${REPO}/issues`]: () =>
      page(
        world.items
          .filter(({ state, labels }) => state === 'open' && (!query('labels') || labels.includes(query('labels'))))
          .map(issue)
          .reverse(),
      ),
    [`GET ${REPO}/issues/{issue_number}`]: (number) => ({ body: issue(world.item(number)) }),
    [`GET ${REPO}/issues/{issue_number}/events`]: (number) =>
      page(
        world.item(number).events.map(({ id, by, isAdded }) => ({
          id,
          event: isAdded ? 'labeled' : 'unlabeled',
          actor: { login: by },
          label: { name: 'zeus' },
        })),
      ),
    [`GET ${REPO}/issues/{issue_number}/comments`]: (number) => page(said(number, false).map(comment)),
    [`POST ${REPO}/issues/{issue_number}/comments`]: (number) =>
      created(comment(world.say(number, { by: 'owner', ...sent }))),
    [`PATCH ${REPO}/issues/comments/{comment_id}`]: (id) => ({
      body: comment(
        Object.assign(
          world.items.flatMap(({ comments }) => comments).find((one) => one.id === Number(id)),
          sent,
        ),
      ),
    }),
    [`GET ${REPO}/pulls`]() {
      const isWanted = ({ state, branch, base }) =>
        query('state') === 'all' ||
        (state === 'open' &&
          (query('head') ?? `team:${branch}`) === `team:${branch}` &&
          (query('base') ?? base) === base);
      return page(
        world
          .pulls()
          .filter(isWanted)
          .sort((a, b) => b.at.localeCompare(a.at))
          .map(listed),
      );
    },
    [`POST ${REPO}/pulls`]() {
      const { title, body, head: branch, base, draft: isDraft } = sent;
      if (world.pulls().some((one) => one.branch === branch && one.state === 'open'))
        throw new Refused(422, 'A pull request already exists.');
      return created(pull(world.add({ by: 'owner', title, body, branch, base, isDraft }).number));
    },
    [`GET ${REPO}/pulls/{pull_number}`]: (number) => ({ body: pull(number) }),
    [`PATCH ${REPO}/pulls/{pull_number}`]: (number) => ({ body: pull(Object.assign(world.item(number), sent).number) }),
    [`GET ${REPO}/pulls/{pull_number}/reviews`]: (number) =>
      page(
        world
          .item(number)
          .reviews.map(({ id, by, body, state, at }) => ({ id, body, state, ...signed(by), submitted_at: at })),
      ),
    [`GET ${REPO}/pulls/{pull_number}/comments`]: (number) => page(said(number, true).map(onLine)),
    [`POST ${REPO}/pulls/{pull_number}/comments/{comment_id}/replies`](number, id) {
      const { path, line, thread } = said(number, true).find((one) => one.id === Number(id));
      if (thread) throw new Refused(404, 'Replies to replies are not supported.');
      return created(onLine(world.say(number, { by: 'owner', path, line, thread: Number(id), ...sent })));
    },
    [`PUT ${REPO}/pulls/{pull_number}/merge`](number) {
      merge(world, number, sent.sha);
      return { body: { merged: true } };
    },
  };
}

function api(world, request) {
  if (request.url.pathname === '/api/graphql') return answerGraphQl(world, request.body);
  const path = request.url.pathname.replace(/^\/api\/v3/, '');
  const { pattern, answer, params } = route(routesOf(world, request), request.method, path);
  admit(world, pattern);
  const answered = answer(...params.slice(2));
  return { ...answered, body: conform(pattern, request, answered) };
}

/** As a GitHub Enterprise Server, which is the only kind that can be on loopback. */
export const gitHub = () => standIn(api, 'failure', ({ url, token }) => ({ GH_HOST: url, GH_ENTERPRISE_TOKEN: token }));
