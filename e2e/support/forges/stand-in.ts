// What the stand-ins for GitHub and GitLab share: a real git repository over HTTP, and issues and pull requests in memory.
import { spawn } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { lineIn } from '../../../lib/system/git/folders.ts';
import { BIN, git, tempDir } from '../sandbox.ts';

const PAGE = 2;
const TOKEN = `token-${randomBytes(20).toString('hex')}`;
/** `owner` is Zeus's login. Nothing shows that `hidden` belongs to the team, and `reviewer` is a bot that may write. */
export const WRITERS = ['owner', 'maintainer', 'hidden', 'reviewer'];

/** What a route throws to answer with an error. */
export class Refused {
  constructor(status, message, headers = {}) {
    Object.assign(this, { status, message, headers });
  }
}

class World {
  token = TOKEN;
  root = tempDir();
  bare = join(this.root, 'team/calc.git');
  items = [];
  /** Each has the forge's own word for how it stands. */
  jobs = [];
  statuses = [];
  uploads = [];
  requests = [];
  /** A test's say in a request, before and after it is carried out. Either may throw. */
  before = (_request) => {};
  after = (_request) => {};
  /** What the base branch asks of a merge. */
  rules = { approval: false, upToDate: false, resolvedThreads: false, queue: false };
  /** What Zeus's account may do: `admin`, `write` or `read`. The forge's own stand-in says what else a token has. */
  access = { role: 'admin' };
  #count = 100;

  id = () => ++this.#count;
  now = () => new Date(Date.UTC(2026, 0, 1, 0, 0, this.id())).toISOString();
  git = (...args) => git(this.bare, ...args);

  item(number) {
    const found = this.items[number - 1];
    if (!found) throw new Refused(404, 'Not Found');
    return found;
  }

  add(fields) {
    const item = {
      number: this.items.length + 1,
      state: 'open',
      labels: [],
      events: [],
      comments: [],
      reviews: [],
      resolved: [],
      ...fields,
    };
    return this.items[this.items.push({ ...item, at: this.now() }) - 1];
  }

  say(number, comment) {
    const item = this.item(number);
    item.at = this.now();
    return item.comments[item.comments.push({ id: this.id(), at: item.at, ...comment }) - 1];
  }

  /** With its head and its conflicts as git has them. */
  pull(number) {
    const item = this.item(number);
    if (item.state !== 'open') return item;
    // Every poll asks, so git is started only for a branch that has no file of its own.
    const [head, base] = [item.branch, item.base].map(
      (name) =>
        lineIn(join(this.bare, 'refs/heads', name)) ??
        this.git('for-each-ref', '--format=%(objectname)', `refs/heads/${name}`),
    );
    // Deleting either of its branches closes it.
    if (!head || !base) return Object.assign(item, { state: 'closed', at: this.now() });
    if (head !== item.head) item.at = this.now();
    if (`${head}${base}` !== item.tried) {
      try {
        item.tree = this.git('merge-tree', '--write-tree', base, head);
      } catch {
        item.tree = null;
      }
    }
    if (`${head}${base}` !== item.tried) item.isBehind = this.git('merge-base', base, head) !== base;
    return Object.assign(item, { head, tried: `${head}${base}` });
  }

  pulls = () => this.items.filter(({ branch }) => branch).map(({ number }) => this.pull(number));

  /** The ids of the first comments of its conversations. */
  threadsOf = (pull) => pull.comments.flatMap(({ id, path, thread }) => (path && !thread ? id : []));

  /** The rules that it does not meet. */
  unmet(pull) {
    const latest = [...new Map(pull.reviews.map(({ by, state }) => [by, state])).values()];
    const fails = {
      approval: !latest.includes('APPROVED'),
      resolvedThreads: this.threadsOf(pull).some((id) => !pull.resolved.includes(id)),
      upToDate: pull.isBehind,
    };
    return Object.keys(fails).filter((rule) => this.rules[rule] && fails[rule]);
  }

  /** Whatever the rules say. */
  merge(number, head?) {
    const pull = this.pull(number);
    if (head && head !== pull.head) throw new Refused(409, 'Head branch was modified.');
    if (pull.isDraft || !pull.tree) throw new Refused(405, 'Not mergeable');
    this.git(
      'update-ref',
      `refs/heads/${pull.base}`,
      this.git('commit-tree', pull.tree, '-p', pull.base, '-p', pull.head, '-m', 'Merge'),
    );
    Object.assign(pull, { state: 'merged', isQueued: false, at: this.now() });
    for (const [, issue] of pull.body.matchAll(/\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? #(\d+)/gi))
      this.item(issue).state = 'closed';
  }

  job(id) {
    const found = this.jobs.find((job) => job.id === Number(id));
    if (!found) throw new Refused(404, 'Not Found');
    return found;
  }

  /** The new job takes the old one's place, and ends as its `again` says, or else as before. */
  rerun(job) {
    job.isReplaced = true;
    const again = { ...job, id: this.id(), isReplaced: false, word: job.again ?? job.word };
    return this.jobs[this.jobs.push(again) - 1];
  }
}

async function serveGit(world, request, response, { pathname, search }) {
  const [, password] = atob(request.headers.authorization?.slice(6) ?? '').split(':');
  if (password !== world.token) return response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
  if (world.access.role === 'read' && search.includes('git-receive-pack')) return response.writeHead(403).end();
  const { 'content-type': type = '', 'content-encoding': encoding = '' } = request.headers;
  const env = {
    PATH: BIN,
    GIT_PROJECT_ROOT: world.root,
    GIT_HTTP_EXPORT_ALL: '1',
    REMOTE_USER: 'owner',
    PATH_INFO: pathname,
  };
  const more = {
    REQUEST_METHOD: request.method,
    QUERY_STRING: search.slice(1),
    CONTENT_TYPE: type,
    HTTP_CONTENT_ENCODING: encoding,
  };
  const backend = spawn('git', ['http-backend'], { env: { ...env, ...more } });
  request.pipe(backend.stdin.on('error', () => {}));
  const output = await buffer(backend.stdout);
  const end = output.indexOf('\r\n\r\n');
  const headers = output.subarray(0, end).toString().split('\r\n');
  response.writeHead(200, Object.fromEntries(headers.map((line) => line.split(': ')))).end(output.subarray(end + 4));
}

/** A page of a list, with the header that leads to the next. */
export function paged(items, url) {
  const page = Number(url.searchParams.get('page') ?? 1);
  const next = new URL(url);
  next.searchParams.set('page', page + 1);
  return {
    body: items.slice((page - 1) * PAGE, page * PAGE),
    headers: items.length > page * PAGE ? { link: `<${next}>; rel="next"` } : {},
  };
}

/** Finds the route of a request among patterns such as `GET /pulls/{number}`. */
export function route(routes, method, path) {
  for (const [pattern, answer] of Object.entries(routes)) {
    const found = new RegExp(`^${pattern.replace(/\{\w+\}/g, '([^/]+)')}$`).exec(`${method} ${path}`);
    if (found) return { pattern, answer, params: found.slice(1).map(decodeURIComponent) };
  }
  throw new Error(`The stand-in has no route ${method} ${path}.`);
}

/** A forge keeps its address through the tests of a file, so that one Zeus can serve them all. */
const servers = new Map();

async function serverOf(api) {
  if (!servers.has(api)) {
    servers.set(api, createServer().listen(0, '127.0.0.1').unref());
    await once(servers.get(api), 'listening');
  }
  return servers.get(api).removeAllListeners('request');
}

/**
 * `api` answers a request with `{status, body, headers}`, and `failure` is its word for a job that has failed. Returns
 * the handles that a test has on any forge.
 */
export async function standIn(api, failure, envOf) {
  const [world, faults] = [new World(), []];
  git(world.root, 'init', '--quiet', '--bare', '--initial-branch=main', world.bare);
  async function answer(request) {
    try {
      if (request.headers.authorization?.split(' ')[1] !== world.token) throw new Refused(401, 'Bad credentials');
      world.before(request);
      const answered = await api(world, request);
      world.after(request);
      return answered;
    } catch (error) {
      if (!(error instanceof Refused)) faults.push(error);
      return { status: error.status ?? 500, body: { message: error.message }, headers: error.headers };
    }
  }
  const server = await serverOf(api);
  server.on('request', async (incoming, response) => {
    const url = new URL(incoming.url, world.url);
    if (url.pathname.includes('.git/')) return serveGit(world, incoming, response, url);
    if (url.pathname.startsWith('/logs/'))
      return response.setHeader('content-type', 'text/plain').end(world.job(url.pathname.slice(6)).log);
    const sent = new Response(await buffer(incoming).catch(() => ''), { headers: incoming.headers });
    const isForm = incoming.headers['content-type']?.startsWith('multipart/');
    const request = {
      method: incoming.method,
      url,
      headers: incoming.headers,
      body: await (isForm ? sent.formData() : sent.json().catch(() => undefined)),
    };
    const { status = 200, body = '', headers = {} } = await answer(request);
    const content = typeof body === 'string' ? body : JSON.stringify(body);
    const etag = `W/"${createHash('sha1')
      .update(content + headers.link)
      .digest('hex')}"`;
    request.status = status === 200 && incoming.headers['if-none-match'] === etag ? 304 : status;
    world.requests.push(request);
    const type = typeof body === 'string' ? 'text/plain' : 'application/json';
    response
      .writeHead(request.status, { etag, ...headers, ...(request.status !== 304 && { 'content-type': type }) })
      .end(content);
  });
  world.url = `http://127.0.0.1:${server.address().port}`;
  onTestFinished(() => expect(faults).toEqual([]));
  const said = (number) => world.item(number).comments.map(({ by, body, path, line }) => ({ by, body, path, line }));
  return {
    world,
    url: `${world.url}/team/calc.git`,
    withLogin: world.bare,
    token: world.token,
    env: envOf(world),
    openIssue: (by, title, body) => world.add({ by, title, body }).number,
    label(by, number, labels = ['zeus']) {
      Object.assign(world.item(number), { labels, at: world.now() }).events.push({
        id: world.id(),
        by,
        isAdded: labels.length > 0,
      });
    },
    commentOnIssue: (by, number, body) => world.say(number, { by, body }),
    commentOnPull: (by, number, body) => world.say(number, { by, body }),
    commentOnLine: (by, number, path, line, body) => world.say(number, { by, body, path, line }),
    report: (commit, passes, log = '', more = {}) =>
      world.jobs.push({ id: world.id(), name: 'ci', commit, word: passes ? 'success' : failure, log, ...more }),
    review(by, number, state) {
      const at = world.now();
      Object.assign(world.item(number), { at }).reviews.push({ id: world.id(), by, body: '', state, at });
    },
    setOpen: (number, isOpen) =>
      Object.assign(world.item(number), { state: isOpen ? 'open' : 'closed', at: world.now() }),
    verdictsOn: (commit) => world.statuses.filter((one) => one.commit === commit && one.name === 'zeus'),
    merge: (number) => world.merge(number),
    isOpen: (number) => world.item(number).state === 'open',
    pulls: () => world.pulls().map((pull) => ({ ...pull, isMerged: pull.state === 'merged' })),
    saidOnIssue: said,
    saidOnPull: said,
  };
}
