// A network namespace on Linux: a loopback of its own, and no way out.

import { type ChildProcess, spawn } from 'node:child_process';
import type { Socket as UdpSocket } from 'node:dgram';
import type { Server, Socket } from 'node:net';
import { join } from 'node:path';
import { ownProgram } from '../../machine/installation.ts';
import { childEnv } from '../../processes/child-env.ts';
import { procText } from '../../processes/descendants.ts';
import type { Order, Reply } from './holder-process.ts';

const HOLDER = ownProgram('holder');
const FLAGS = '--unshare-user --unshare-net --cap-add CAP_NET_BIND_SERVICE --dev-bind / /'.split(' ');
const IDLE_MS = 60_000;

interface Waiter {
  resolve(handle: unknown): void;
  reject(error: Error): void;
}

/** Starting one costs more than a short command does, so those that are as good as new are used again. */
const idle = new Set<Namespace>();

export class Namespace {
  readonly #holder: ChildProcess;
  readonly #waiting = new Map<number, Waiter>();
  #pid = 0;
  #count = 0;
  #expiry?: NodeJS.Timeout;

  private constructor() {
    this.#holder = spawn('bwrap', [...FLAGS, process.execPath, '--max-semi-space-size=1', '--no-opt', HOLDER], {
      cwd: '/',
      env: { PATH: childEnv().PATH } as NodeJS.Dict<string> as NodeJS.ProcessEnv,
      detached: true,
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    const lost = (cause: unknown) => {
      idle.delete(this);
      for (const { reject } of this.#waiting.values()) reject(new Error(`The network's process has ended: ${cause}`));
    };
    this.#holder.on('error', lost).on('exit', (code, signal) => lost(signal ?? code));
    this.#holder.on('message', ({ id, pid, error }: Reply, handle) => {
      this.#pid = pid;
      const waiter = this.#waiting.get(id);
      this.#waiting.delete(id);
      if (error) waiter?.reject(new Error(error));
      else waiter?.resolve(handle);
    });
  }

  static async take(): Promise<Namespace> {
    const [known] = idle;
    const namespace = known ?? new Namespace();
    idle.delete(namespace);
    clearTimeout(namespace.#expiry);
    for (const handle of [namespace.#holder, namespace.#holder.channel]) handle?.ref();
    if (!known) await new Promise((resolve, reject) => namespace.#waiting.set(0, { resolve, reject }));
    return namespace;
  }

  /** Where /proc has its tables of sockets. */
  get tables(): string {
    return `/proc/${this.#pid}/net`;
  }

  /** A connection that has just been closed would keep the next job from its port. */
  release(): void {
    const end = () => {
      idle.delete(this);
      if (this.#holder.connected) this.#holder.disconnect();
    };
    for (const handle of [this.#holder, this.#holder.channel]) handle?.unref();
    // The counts are read a hundred times as fast as the lists of connections.
    const counts = ['sockstat', 'sockstat6'].map((table) => procText(join(this.tables, table))).join('');
    const isUsed = /^TCP6?:.* (inuse|tw) [1-9]/m.test(counts);
    if (isUsed || !this.#holder.connected) return end();
    this.#expiry = setTimeout(end, IDLE_MS).unref();
    idle.add(this);
  }

  entering(argv: string[]): string[] {
    return ['nsenter', '--target', String(this.#pid), '--user', '--net', '--preserve-credentials', ...argv];
  }

  #open<Handle>(order: Omit<Order, 'id'>): Promise<Handle> {
    const id = ++this.#count;
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, { resolve: (handle) => resolve(handle as Handle), reject });
      this.#holder.send({ id, ...order }, (error) => error && reject(error));
    });
  }

  listen = (host: string, port: number) => this.#open<Server>({ what: 'listen', host, port });
  udp = (host: string, port: number) => this.#open<UdpSocket>({ what: 'udp', host, port });
  connect = (host: string, port: number) => this.#open<Socket>({ what: 'connect', host, port });
}
