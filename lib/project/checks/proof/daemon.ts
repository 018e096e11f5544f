// Gradle takes longer to start than a few tests take to run. So a proof keeps its daemon, for as long as no trial leaves
// anything running there that could make the next one fail.

import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { awakeTimer } from '../../../system/machine/awake.ts';
import { familyOf } from '../../../system/processes/descendants.ts';
import { type Process, shell, UNTIL_STOPPED_MS } from '../../../system/processes/process.ts';
import { startConfined } from '../../../system/sandbox/confined.ts';
import type { Sandbox } from '../../../system/sandbox/sandbox.ts';
import type { Planned } from '../checks.ts';
import { withEnvironment } from '../environment/enter.ts';
import { BARE } from '../environment/environment.ts';
import { testChecksOf } from '../order.ts';
import { asProjectCommand, type CheckContext } from '../run-check.ts';
import { MODULES } from '../stacks/index.ts';
import type { Command, DaemonUse } from '../stacks/stack.ts';

const LOOK_EVERY_MS = 1000;

const useOf = ({ command }: Command) => MODULES.map(({ daemonFor }) => daemonFor?.(command)).find(Boolean);

/** The shell that has started the daemon, and whose sandbox it lives in. */
interface Host {
  process: Process;
  /** Those of its family. The daemon has one of its own, which its tests share. */
  groups: number[];
  use: DaemonUse;
}

export class Daemon {
  readonly #cwd: string;
  readonly #sandbox: Sandbox;
  readonly #context: CheckContext;
  #host: Host | null = null;

  constructor(cwd: string, sandbox: Sandbox, context: CheckContext) {
    this.#cwd = cwd;
    this.#sandbox = sandbox;
    this.#context = context;
  }

  /** The checks as they are to be run, and the network in which they find the daemon. It serves the first that it can. */
  async serve(checks: Command[], timeoutMs: number) {
    const check = checks.find(useOf);
    const use = check && useOf(check);
    if (use) this.#host ??= await this.#start(check, use, timeoutMs);
    return {
      checks: checks.map((one) => (use && one === check ? { ...one, command: use.command } : one)),
      network: this.#host && this.#sandbox.network,
    };
  }

  /** Where the start fails, a trial starts a daemon for itself and reports the cause. */
  async #start({ folder = '', variables }: Command, use: DaemonUse, timeoutMs: number): Promise<Host> {
    const { signal, readable } = this.#context;
    const mark = randomUUID();
    let onStarted = () => {};
    const started = new Promise<void>((resolve) => {
      onStarted = resolve;
    });
    const process = await startConfined(shell(`(${use.start}) </dev/null; echo ${mark}; read -r _`), {
      ...asProjectCommand(join(this.#cwd, folder), this.#cwd),
      ...{ cwd: this.#cwd, readable, signal, isInstall: true, timeoutMs: UNTIL_STOPPED_MS },
      sandbox: { ...this.#sandbox, env: { ...this.#sandbox.env, ...variables } },
      onLine: (line) => line.endsWith(mark) && onStarted(),
    });
    const host = { process, use, groups: process.pid ? [process.pid] : [] };
    void follow(host);
    const limit = awakeTimer(timeoutMs, () => void process.stop());
    await Promise.race([started, process.ended]).finally(limit.stop);
    return host;
  }

  /** After a trial. One that was cut off may still be at work in the daemon. */
  async tidy(wasCutOff: boolean): Promise<void> {
    if (this.#host && (wasCutOff || !(await isAlone(this.#host)))) await this.stop();
  }

  async stop(): Promise<void> {
    const host = this.#host;
    this.#host = null;
    await host?.process.stop();
  }
}

/** Without a namespace, a daemon is known as part of the family only while its parent lives. */
async function follow(host: Host): Promise<void> {
  while (host.groups.length > 0) {
    await sleep(LOOK_EVERY_MS, undefined, { ref: false });
    host.groups = (await familyOf(host.groups)).map(({ group }) => group);
  }
}

/** False too where the daemon is not found, since then nothing is known of what its tests have left. */
async function isAlone({ process, groups, use }: Host): Promise<boolean> {
  const others = (await familyOf(groups)).filter(({ group }) => group !== process.pid);
  return others.length > 0 && others.every(({ command }) => use.processes.test(command));
}

/** Gives null where no check could use one. It is started by the first trial that does. */
export function withDaemon<T>(
  { cwd, stack, commands }: Pick<Planned, 'cwd' | 'stack' | 'commands'>,
  context: CheckContext,
  work: (daemon: Daemon | null) => Promise<T>,
): Promise<T> {
  if (!testChecksOf(commands).some(useOf)) return work(null);
  return withEnvironment(stack?.environment ?? BARE, 'install', context, ({ sandbox }) => {
    const daemon = new Daemon(cwd, sandbox, context);
    return work(daemon).finally(() => daemon.stop());
  });
}
