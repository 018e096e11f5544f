// Runs without a server, a database or an agent's process, for the variants of a rule. Git, the checks and the browser
// are real, unless a test gives a job's result itself. The compiled code is used, since it loads several times faster.
import { once } from 'node:events';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { agents } from '../../dist/lib/agents/adapters/index.js';
import { processFailure, turnEnv } from '../../dist/lib/agents/adapters/program.js';
import { say } from '../../dist/lib/core/messages/index.js';
import { KINDS, kindOf, reportOf, runRequestSchema } from '../../dist/lib/kinds/index.js';
import { isSettled, runJson } from '../../dist/lib/service/runs/json.js';
import { accessOfRun } from '../../dist/lib/shared/folders/access.js';
import { readCommitStyle } from '../../dist/lib/system/git/commit-style.js';
import { excludeOwnFiles } from '../../dist/lib/system/git/repository.js';
import { poolOf } from '../../dist/lib/system/git/worktrees.js';
import { RehearsedRun } from './rehearsed-run.ts';
import { tempDir } from './sandbox.ts';
import { actors } from './scripted-agent.ts';

const runCommand = agents.command.run;

agents.command.run = async (turn) => {
  const { cwd, prompt, settings, signal, emit } = turn;
  const act = actors.get(settings.agentCommand);
  if (!act) return runCommand(turn);
  signal.throwIfAborted();
  const stopped = once(signal, 'abort').then(() => Promise.reject(signal.reason));
  const {
    code = 0,
    stdout,
    stderr = '',
  } = await Promise.race([act({ env: { ...turn.sandbox.env, ...turnEnv(turn) }, cwd, prompt }), stopped]);
  if (stdout) emit({ type: 'text', text: stdout });
  return code === 0 ? { ok: true } : processFailure({ how: say.process.exited({ code }), stderr });
};

const home = tempDir();
const runs = new Map();

/** Has those methods of `Zeus` that need no server. */
export const rehearsal = {
  home,

  /** `jobs` has, by a job's name, a function from its context to its result. */
  async start(request, jobs = {}) {
    const asked = runRequestSchema.parse({ kind: 'build', dir: join(tempDir(), 'project'), ...request });
    const { run, begin, artifacts = [] } = await (await kindOf(asked).open(home, asked, KINDS)).fresh(null);
    const { repo } = poolOf(home, run);
    run.commitStyle = await readCommitStyle(repo, run.config ?? {});
    run.environment = await accessOfRun({ run, rules: kindOf(run).rules });
    if (kindOf(run).rules.folder !== 'created') await excludeOwnFiles(repo);
    await begin?.();

    const rehearsed = new RehearsedRun(home, run, jobs);
    for (const { name, bytes } of artifacts) rehearsed.artifacts.set(name, bytes);
    runs.set(run.id, rehearsed);
    onTestFinished(() => rehearsed.stop());
    return this.send(run.id, { type: 'start' });
  },

  run(id) {
    const { state, events } = runs.get(id);
    return runJson({ run: state, seq: events.length }, 'en');
  },

  send(id, signal) {
    runs.get(id).send(signal);
    return this.run(id);
  },

  async until(id, condition) {
    while (!condition(this.run(id))) await runs.get(id).nextChange();
    return this.run(id);
  },

  async settled(id) {
    const rehearsed = runs.get(id);
    while (!isSettled(rehearsed.state)) await rehearsed.nextChange();
    return this.run(id);
  },

  async build(request, jobs?) {
    return this.settled((await this.start(request, jobs)).id);
  },

  answer(run, option, note = '') {
    const { id } = run.decisions.find(({ status }) => status === 'open');
    this.send(run.id, { type: 'answer', decision: id, option, note });
    return this.settled(run.id);
  },

  events: (id) => runs.get(id).events,
  report: (id) => reportOf(runs.get(id).state),
};
