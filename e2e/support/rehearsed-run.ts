// One run, driven by calling `advance` and the jobs' functions directly. Its clock skips every wait.
import { EventEmitter, once } from 'node:events';
import { causeOf, isFatal } from '../../dist/lib/core/messages/problem.js';
import { advance } from '../../dist/lib/core/rules/advance.js';
import { workOf } from '../../dist/lib/core/rules/task.js';
import { NO_USAGE } from '../../dist/lib/core/rules/usage.js';
import { kindOf } from '../../dist/lib/kinds/index.js';
import { eventJson } from '../../dist/lib/service/runs/json.js';
import { readRun, STATE_VERSION } from '../../dist/lib/service/store/state.js';
import { homeCustody } from '../../dist/lib/system/git/copies/custody.js';
import { workRef } from '../../dist/lib/system/git/refs.js';
import { poolOf, removeWorktrees } from '../../dist/lib/system/git/worktrees.js';
import { maskedTexts } from '../../dist/lib/system/machine/secrets.js';
import { handlerOf } from '../../dist/workers/jobs/index.js';

/** The real ones write the views of a stored run. */
const WITHOUT_STORE = { report: () => null, close: ({ pool }) => removeWorktrees(pool).then(() => null) };

const asStored = (run) => readRun(JSON.parse(JSON.stringify({ ...run, version: STATE_VERSION })));

export class RehearsedRun {
  events = [];
  artifacts = new Map();
  #changes = new EventEmitter();
  #running = new Map();
  #skippedMs = 0;
  #timer;
  #isStopped = false;
  #fault;

  /** `jobs` has, by a job's name, a function that gives its result in place of the real one. */
  constructor(home, state, jobs) {
    Object.assign(this, { home, state, jobs: { ...WITHOUT_STORE, ...jobs } });
  }

  get #now() {
    return Date.now() + this.#skippedMs;
  }

  #record(event) {
    this.events.push(eventJson({ ...event, seq: this.events.length + 1, at: new Date(this.#now).toISOString() }, 'en'));
  }

  send(signal) {
    const { run, events } = advance(asStored(this.state), signal, this.#now, kindOf(this.state).rules);
    this.state = run;
    for (const event of events) this.#record(event);
    this.#wakeIn(0);
    this.#changes.emit('change');
    return run;
  }

  async nextChange() {
    if (!this.#fault) await once(this.#changes, 'change');
    if (this.#fault) throw this.#fault;
  }

  #fail = (error) => {
    this.#fault = error;
    this.#changes.emit('change');
  };

  #wakeIn(ms) {
    clearTimeout(this.#timer);
    if (!this.#isStopped) this.#timer = setTimeout(() => this.#proceed().catch(this.#fail), ms);
  }

  async #proceed() {
    for (const { id, status } of this.state.jobs) {
      if (status === 'stopping') this.#running.get(id)?.stop.abort();
      if (status === 'queued') this.#begin(id);
    }
    const { wakeAt } = this.state.clock;
    if (wakeAt === null) return;
    const waitMs = Math.max(0, wakeAt - this.#now);
    if (waitMs > 0 && this.#running.size > 0) return this.#wakeIn(waitMs);
    this.#skippedMs += waitMs;
    this.send({ type: 'tick' });
  }

  #begin(id) {
    const run = asStored(this.send({ type: 'job.claim', job: id }));
    const job = run.jobs.find((one) => one.id === id);
    const stop = new AbortController();
    const context = this.#contextOf(run, job, stop.signal);
    const perform = async () => (this.jobs[job.kind] ?? handlerOf(run, job.kind))(context);
    const ended = perform()
      .then(
        (result) => ({ how: 'done', result }),
        (error) =>
          stop.signal.aborted
            ? { how: 'interrupted' }
            : { how: 'error', fatal: isFatal(error), message: causeOf(error) },
      )
      .then((end) => {
        this.#running.delete(id);
        this.send({ type: 'job.end', ...context.lease, end: maskedTexts(end) });
      })
      .catch(this.#fail);
    this.#running.set(id, { stop, ended });
  }

  #contextOf(run, job, signal) {
    const lease = { job: job.id, lease: job.lease };
    const progress = { usage: NO_USAGE, advanced: false };
    const task = run.tasks.find(({ key }) => key === job.task);
    const ref = task ? workRef(run, workOf(task)) : null;
    const find = async (name) => this.artifacts.get(name) ?? null;
    return {
      ...{ run, lease, signal, home: this.home, isHome: true, isShared: false },
      rules: kindOf(run).rules,
      taskKey: job.task,
      batchedTasks: job.batchedTasks ?? [],
      pool: poolOf(this.home, run),
      custody: homeCustody(run, { name: job.id, ref, confirm: async () => {} }, true),
      artifacts: { find, read: find, save: async (name, _mediaType, bytes) => void this.artifacts.set(name, bytes) },
      lessons: { repositoryOf: async () => run.dir, choose: async () => [] },
      agentsElsewhere: async () => [],
      send: async (name, payload) => this.send({ type: 'kind', name, payload }),
      emit: (event) => this.#record(event),
      report: (news) => {
        if (this.#running.has(job.id)) this.send({ type: 'job.progress', ...lease, ...Object.assign(progress, news) });
        progress.advanced = false;
      },
      announce() {},
    };
  }

  async stop() {
    this.#isStopped = true;
    clearTimeout(this.#timer);
    for (const { stop } of this.#running.values()) stop.abort();
    await Promise.all([...this.#running.values()].map(({ ended }) => ended));
  }
}
