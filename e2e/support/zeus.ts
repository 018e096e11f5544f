import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'node:util';
import { execa } from 'execa';
import pg from 'pg';
import { io } from 'socket.io-client';
import { afterAll, beforeAll, expect, inject, onTestFinished } from 'vitest';
import { withFileLock } from '../../lib/system/machine/file-lock.ts';
import { PACKAGE_ROOT } from '../../lib/system/machine/installation.ts';
import { cleanEnv, gate, tempDir } from './sandbox.ts';
import { SHORT_LIVED } from './short-lived.ts';

const PATIENCE_MS = Number(process.env.ZEUS_TEST_PATIENCE_MS ?? 240_000);
const LOOK_AGAIN_MS = 1500;

export const CLI = join(PACKAGE_ROOT, 'cli/zeus.js');

async function newPostgresDatabase() {
  const admin = process.env.ZEUS_TEST_DATABASE_URL;
  if (!admin)
    throw new Error('Set ZEUS_TEST_DATABASE_URL to a Postgres server on which the tests may create databases.');
  const url = new URL(admin);
  url.pathname = `zeus_test_${randomUUID().replaceAll('-', '')}`;
  const client = new pg.Client(admin);
  await client.connect();
  await client.query(`CREATE DATABASE ${url.pathname.slice(1)}`);
  await client.end();
  return url.href;
}

/** Setting up an embedded database takes seconds, so most tests start from a copy of one that Zeus made. */
export async function copyEmptyDatabase(home) {
  const template = join(inject('root'), 'template');
  await withFileLock(`${template}.lock`, async () => {
    if (!existsSync(template))
      await execa('node', [CLI, 'status'], { env: cleanEnv({ ZEUS_HOME: template }), extendEnv: false });
  });
  await execa('cp', ['-Rp', join(template, 'database'), home]);
}

/** The real `zeus` program with a data folder and a database of its own. */
export class Zeus {
  home = tempDir();
  env;
  server;
  link = '';
  url = '';
  token = '';
  /** The command that runs a program on its machine. */
  launcher = [];
  node = [process.execPath, ...SHORT_LIVED];
  program = CLI;
  #children = [];

  static async create(env = {}) {
    const zeus = new Zeus();
    zeus.env = cleanEnv({ ZEUS_HOME: zeus.home, ...env });
    if (process.env.ZEUS_TEST_ON === 'postgres') zeus.env.ZEUS_DATABASE_URL ??= await newPostgresDatabase();
    else await copyEmptyDatabase(zeus.home);
    return zeus;
  }

  cli(args, { env = {}, ...options } = {}) {
    const [first, ...rest] = [...this.launcher, ...this.node, this.program, ...args];
    const child = execa(first, rest, {
      env: { ...this.env, ...env },
      extendEnv: false,
      reject: false,
      // Otherwise a Zeus that takes five seconds over a SIGTERM is killed.
      forceKillAfterDelay: false,
      ...options,
    });
    this.#children.push(child);
    return child;
  }

  /** After a restart it is on the same port. */
  async serve(...args) {
    this.server = this.cli(['serve', '--json', '--port', this.url ? new URL(this.url).port : '0', ...args]);
    await this.attach(this.server);
    return this;
  }

  async attach(server) {
    const lines = createInterface(server.stdout);
    const exited = server.then(({ stderr }) => new Error(`The server exited: ${stderr}`));
    this.link = await Promise.race([
      exited,
      new Promise((resolve) =>
        lines.on('line', (line) => /http:\S+token=[^\s"]+/.test(line) && resolve(/http:[^\s"]+/.exec(line)[0])),
      ),
    ]);
    if (this.link instanceof Error) throw this.link;
    this.url = new URL(this.link).origin;
    this.token = new URL(this.link).searchParams.get('token');
  }

  async kill(signal = 'SIGKILL') {
    this.server.kill(signal);
    return await this.server;
  }

  get isUp() {
    return this.server?.exitCode === null && this.server.signalCode === null;
  }

  async stop() {
    const running = this.#children.filter(({ exitCode, signalCode }) => exitCode === null && signalCode === null);
    await Promise.all(running.map((child) => child.kill('SIGKILL') && once(child, 'exit')));
  }

  async api(method, path, body?, headers = {}) {
    const response = await fetch(`${this.url}/api${path}`, {
      method,
      headers: {
        authorization: `Bearer ${this.token}`,
        'content-type': 'application/json',
        connection: 'close',
        ...headers,
      },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
    const isJson = response.headers.get('content-type')?.includes('json');
    return {
      status: response.status,
      headers: response.headers,
      body: await (isJson ? response.json() : response.text()),
    };
  }

  async start(request) {
    const { status, body } = await this.api('POST', '/runs', {
      kind: 'build',
      dir: join(tempDir(), 'project'),
      ...request,
    });
    expect(status, body.detail).toBeLessThan(300);
    return body;
  }

  async run(id) {
    return (await this.api('GET', `/runs/${id}`)).body;
  }

  /** Looks at the run again whenever its socket has an event of one of these types, or of any but an agent's. */
  async until(id, condition, timeout = PATIENCE_MS, types?) {
    const deadline = Date.now() + timeout;
    const socket = io(this.url, { auth: { token: this.token }, transports: ['websocket'], forceNew: true });
    const isNews = ({ type }) => (types ? types.includes(type) : type !== 'agent');
    let [news, seq, seen] = [gate(), 0, undefined];
    socket.on('connect', () => socket.emit('subscribe', { run: id, after: seq }));
    socket.on('events', ({ events }) => events.some(isNews) && news.open());
    try {
      for (; Date.now() < deadline; news = gate()) {
        // A server may be down for a while, and some changes have no event.
        seen = await this.run(id).catch((error) => error);
        if (seen.id && condition(seen)) return seen;
        seq = seen.seq ?? seq;
        await Promise.race([news.opened, sleep(LOOK_AGAIN_MS)]);
      }
    } finally {
      socket.close();
    }
    throw new Error(`Run ${id} never met ${condition}: ${inspect(seen, { depth: 4 })}`);
  }

  settled(id, timeout?) {
    return this.until(id, (run) => run.settled, timeout, ['run', 'closed']);
  }

  /** Cancels a run once it has met a condition, where what follows has tests of its own. Returns it as it was then. */
  async stopAt(id, condition) {
    const run = await this.until(id, (seen) => condition(seen) || seen.settled);
    await this.api('POST', `/runs/${id}/cancel`);
    await this.settled(id);
    return run;
  }

  /** Starts a run and waits until it has ended or needs a person. */
  async build(request) {
    return this.settled((await this.start(request)).id);
  }

  async answer(run, option, note?) {
    const { id } = run.decisions.find(({ status }) => status === 'open');
    const { status, body } = await this.api('POST', `/decisions/${id}`, { option, note });
    expect(status, body.detail).toBe(200);
    return this.settled(run.id);
  }

  async events(id, after = 0) {
    const { events, next } = (await this.api('GET', `/runs/${id}/events?after=${after}`)).body;
    return events.length === 0 ? [] : [...events, ...(await this.events(id, next))];
  }

  async report(id) {
    return (await this.api('GET', `/runs/${id}/report`)).body;
  }
}

/** A Zeus for one test. */
export async function ownZeus(env = {}) {
  const zeus = await Zeus.create(env);
  onTestFinished(() => zeus.stop());
  return zeus;
}

/** One server for all the tests of a file. */
export function sharedServer(env = {}) {
  const holder = { zeus: null };
  beforeAll(async () => {
    holder.zeus = await Zeus.create(env);
    await holder.zeus.serve();
  });
  afterAll(() => holder.zeus.stop());
  return () => holder.zeus;
}

/** Leaves it with no run, and nothing that would start one. */
async function clear(zeus) {
  const { repositories } = (await zeus.api('GET', '/repositories')).body;
  for (const { dir } of repositories) await zeus.api('POST', '/repositories', { dir, watch: null, verify: null });
  for (const { id, finishedAt } of (await zeus.api('GET', '/runs')).body.runs) {
    if (!finishedAt) await zeus.stopAt(id, () => true);
    expect((await zeus.api('DELETE', `/runs/${id}`)).status).toBe(200);
  }
}

/**
 * Returns what gives a test a server with some environment, and no runs. Those tests of a file that ask for the same
 * one get the same server, since to start one and warm it up takes longer than most runs do.
 */
export function reusedServers() {
  const servers = new Map();
  afterAll(() => Promise.all([...servers.values()].map((zeus) => zeus.stop())));
  return async (env = {}) => {
    const key = JSON.stringify(env);
    const zeus = servers.get(key) ?? (await Zeus.create(env));
    servers.set(key, zeus);
    if (!zeus.isUp) await zeus.serve();
    onTestFinished(() => zeus.isUp && clear(zeus));
    return zeus;
  };
}

export const statuses = (run) => Object.fromEntries(run.tasks.map(({ key, status }) => [key, status]));

/** Conditions for a build run: its planned tasks have all ended, and the tester's specs have landed. */
export const isBuilt = ({ phases }) => phases.implementation.status === 'completed';
export const hasSpecs = ({ workflowTasks }) => workflowTasks.some(({ key, commit }) => key === '@tests' && commit);
