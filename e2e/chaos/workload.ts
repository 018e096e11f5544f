// A user who keeps runs going, answers their questions and resumes them, and notes all that Zeus acknowledges.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { newFolder } from '../support/fleet/machine.ts';
import { doTask, TOOL, toolScript } from '../support/projects.ts';
import { gate, git, tempDir } from '../support/sandbox.ts';
import { scriptedAgent } from '../support/scripted-agent.ts';

export const TASKS = { a: {}, b: {}, c: { dependsOn: ['a'] } };
const RUNS_AT_ONCE = 4;
const MISDEEDS = { flood: { stdout: `${'flood '.repeat(200)}\n`.repeat(6000) }, children: { children: 3 } };

export class Workload {
  /** For each run: its home, and the events, commits and answers that were acknowledged. */
  ledger = [];
  resumed = 0;
  /** The requests that were answered with 500. */
  crashes = [];
  #misdeeds = [];
  #deadline = Infinity;

  constructor(fleet) {
    this.fleet = fleet;
    this.remote = join(tempDir(), 'remote.git');
    git('/', 'init', '--quiet', '--bare', this.remote);
    const acting = (act) => async (turn) => {
      try {
        await act(turn);
      } catch (error) {
        // Its disk is full, or its worktree went with its worker.
        return { code: 1, stderr: error.message };
      }
      const misdeed = this.#misdeeds.shift();
      misdeed?.done.open();
      return MISDEEDS[misdeed?.name];
    };
    this.agent = scriptedAgent({
      planner: acting(toolScript(TASKS).planner),
      architect: acting(({ verdict }) => verdict({ verdict: 'APPROVED', notes: '' })),
      implementer: acting((turn) => {
        doTask(turn);
        return sleep(800);
      }),
    });
    this.users = Array.from({ length: RUNS_AT_ONCE }, async () => {
      while (this.#deadline === Infinity) await this.#seeThrough(await this.#start());
    });
  }

  /** Resolves when an agent has done it. */
  misbehave(name) {
    const done = gate();
    this.#misdeeds.push({ name, done });
    return done.opened;
  }

  /** Runs that have not ended by the deadline are left for the test to find. */
  finish() {
    this.#deadline = Date.now() + 240_000;
    return Promise.all(this.users);
  }

  /** The body of a 2xx answer, or null. */
  async #ask(server, ...request) {
    const answer = await server.api(...request).catch(() => null);
    if (answer?.status === 500) this.crashes.push([server.name, ...request.slice(0, 2)].join(' '));
    return answer?.status < 300 ? answer.body : null;
  }

  async #start() {
    const number = this.ledger.length;
    const entry = { home: this.fleet.servers[number % 2], events: [], commits: {}, answers: {} };
    this.ledger.push(entry);
    const request = {
      kind: 'build',
      description: TOOL,
      dir: newFolder(),
      oversight: 'ask',
      review: false,
      remote: number % 3 === 2 ? `file://${this.remote}` : undefined,
      // By default a task is abandoned when it has lost three workers.
      limits: { pollMs: 500, reassignments: 100 },
      ...this.agent.request,
    };
    for (; ; await sleep(500)) {
      const run = await this.#ask(entry.home, 'POST', '/runs', request, { 'idempotency-key': `run-${number}` });
      if (run) return Object.assign(entry, { id: run.id, dir: run.dir });
    }
  }

  /** It asks the two servers by turns. */
  async #seeThrough({ id, events, commits, answers }) {
    for (let asked = 0; Date.now() < this.#deadline; await sleep(700)) {
      const ask = (...request) => this.#ask(this.fleet.servers[asked % 2], ...request);
      asked += 1;
      events.push(...((await ask('GET', `/runs/${id}/events?after=${events.at(-1)?.seq ?? 0}`))?.events ?? []));
      const run = await ask('GET', `/runs/${id}`);
      for (const { key, commit } of run?.tasks ?? []) if (commit) commits[key] ??= commit;
      if (run?.settled && run.result) return;
      const open = run?.decisions.find(({ status }) => status === 'open');
      if (open) {
        const answer = { option: open.options[0].key, note: `answer ${asked}` };
        if (await ask('POST', `/decisions/${open.id}`, answer)) answers[open.id] = answer;
      } else if (run?.status === 'paused' && (await ask('POST', `/runs/${id}/resume`))) this.resumed += 1;
    }
  }
}
