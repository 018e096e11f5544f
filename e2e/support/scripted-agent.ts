import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { outerPid, tempDir, writeFiles } from './sandbox.ts';

const CLIENT = join(import.meta.dirname, 'agent-client.js');

/** As the prompts say to answer in doubt: the code is wrong, and a test stays as it is. */
const RULINGS = { judge_test: { fault: 'code' }, judge_change: { verdict: 'NEEDS_REVISION' } };

const JUDGES = {
  reviewer: ({ verdict }) => verdict({ findings: [] }),
  architect: ({ purpose, verdict }) => verdict(RULINGS[purpose] ?? { verdict: 'APPROVED', notes: '' }),
};

/**
 * Acts out a script: an object with a function per role. The function gets the turn, may write files, and may return
 * `{code, stdout, stderr, children}`, the last being processes to leave behind. Judges that the script lacks approve
 * all but a changed test.
 */
function actorOf(script) {
  const turns = [];
  const errors = [];
  onTestFinished(() => {
    if (errors.length > 0) throw errors[0];
  });

  async function act({ env, pid, cwd: within, prompt }) {
    // A machine of a fleet has a disk that is seen here only under this folder.
    const root = env.ZEUS_TEST_ROOT ?? '';
    const cwd = root + within;
    const turn = {
      cwd,
      prompt,
      pid: pid && outerPid(pid),
      env,
      role: env.ZEUS_ROLE,
      purpose: env.ZEUS_PURPOSE,
      task: env.ZEUS_TASK,
      attempt: Number(env.ZEUS_ATTEMPT),
      write: (files) => void writeFiles(cwd, files),
      verdict: (value) =>
        writeFileSync(root + env.ZEUS_VERDICT_FILE, typeof value === 'string' ? value : JSON.stringify(value)),
      /** Calls `ZEUS_TOOL`. The result has its `exitCode` and `stdout`. */
      tool: (...argv) =>
        execa(env.ZEUS_TOOL, argv, {
          env: { ...env, ZEUS_TOOL_SOCKETS: root + env.ZEUS_TOOL_SOCKETS },
          extendEnv: false,
          reject: false,
        }),
    };
    /** How many turns this role has had for this task, this one included. */
    turn.nth = turns.filter(({ role, task }) => role === turn.role && task === turn.task).length + 1;
    turns.push(turn);
    try {
      return (await { ...JUDGES, ...script }[turn.role]?.(turn)) ?? {};
    } catch (error) {
      errors.push(error);
      return { code: 99, stderr: String(error) };
    }
  }

  return {
    act,
    turns: (role?, task?) => turns.filter((turn) => (!role || turn.role === role) && (!task || turn.task === task)),
  };
}

/** What takes each scripted agent's turns, by its command. A rehearsal calls that directly. */
export const actors = new Map();

/** A `command` agent that acts out a script. Everything else is real: the process, its folder and git. */
export function scriptedAgent(script) {
  const path = join(tempDir(), 's');
  const { act, turns } = actorOf(script);
  const server = createServer((socket) => {
    socket.on('error', () => {});
    createInterface(socket)
      .on('error', () => {})
      .once('line', async (line) => socket.end(JSON.stringify(await act(JSON.parse(line)))));
  }).listen(path);
  onTestFinished(() => void server.close());
  const agentCommand = `node '${CLIENT}' '${path}'`;
  actors.set(agentCommand, act);
  return {
    /** To spread into a run request. */
    request: { agent: 'command', agentCommand },
    env: { ZEUS_AGENT: 'command', ZEUS_AGENT_COMMAND: agentCommand },
    turns,
  };
}
