import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Duplex, Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { say } from '../../core/messages/index.ts';
import type { Message } from '../../core/messages/message.ts';
import { awakeTimer } from '../machine/awake.ts';
import { PACKAGE_ROOT } from '../machine/installation.ts';
import { childEnv } from './child-env.ts';
import { terminateTagged } from './descendants.ts';

const SUPERVISOR = join(PACKAGE_ROOT, 'lib/system/processes/supervise.sh');
/** Time to end cleanly after SIGTERM. */
const GRACE_MS = 2000;
const TAIL_LENGTH = 32_000;
/** One line of an agent's stream can hold a whole file. A longer line is passed on in pieces. */
const MAX_LINE_LENGTH = 8_000_000;

/** The time limit of a program that serves others, and is stopped when they are done. */
export const UNTIL_STOPPED_MS = 7 * 24 * 60 * 60_000;

export interface ProcessOptions {
  cwd: string;
  timeoutMs: number;
  env?: Record<string, string>;
  /** It gets none of the user's variables beyond `env`. */
  isWholeEnv?: boolean;
  /** The program is a sandbox with a PID namespace. On SIGTERM it would go at once and leave its program no time to end. */
  isWrapped?: boolean;
  /** Written to stdin, which is then closed. */
  input?: string;
  signal?: AbortSignal;
  /** The user and group to run as, which only root can choose. */
  user?: number;
  onLine?(line: string, stream: 'stdout' | 'stderr'): void;
}

export interface ProcessEnd {
  ok: boolean;
  timedOut: boolean;
  /** Such as "exited with code 1". */
  how: Message;
  /** The end of stdout and stderr together. */
  output: string;
  stderr: string;
}

export interface Process {
  /** Also that of its process group. */
  pid: number | undefined;
  /** What marks it and all its descendants on Linux. */
  tag: number;
  stdin: Writable;
  /** Settles once the program and everything that it started are gone. */
  ended: Promise<ProcessEnd>;
  output(): string;
  stop(): Promise<ProcessEnd>;
}

export const shell = (command: string) => ['/bin/sh', '-c', command];

function readLines(stream: Readable, onChunk: (chunk: string) => void, onLine: (line: string) => void): void {
  let rest = '';
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    onChunk(chunk);
    const lines = chunk.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    if (rest.length > MAX_LINE_LENGTH) {
      lines.push(rest);
      rest = '';
    }
    for (const line of lines) onLine(line);
  });
  stream.on('end', () => rest && onLine(rest));
}

/** Starts a program in its own process group, with a time limit and bounded output. See supervise.sh. */
export function startProcess(argv: string[], options: ProcessOptions): Process {
  options.signal?.throwIfAborted();
  const tag = randomInt(2 ** 30, 2 ** 31);
  // Another user may have no way into Zeus's folder.
  const script = options.user ? ['-c', readFileSync(SUPERVISOR, 'utf8'), 'sh'] : [SUPERVISOR];
  const child = spawn('/bin/sh', [...script, String(tag), ...argv], {
    uid: options.user,
    gid: options.user,
    cwd: options.cwd,
    env: options.isWholeEnv ? (options.env as NodeJS.ProcessEnv) : childEnv(options.env),
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  });
  const watcher = child.stdio[3] as Duplex;
  const tails = { output: '', stderr: '' };
  const readable = (tail: string) => stripVTControlCharacters(tail).trim();
  for (const name of ['stdout', 'stderr'] as const) {
    const keep = (chunk: string) => {
      tails.output = (tails.output + chunk).slice(-TAIL_LENGTH);
      if (name === 'stderr') tails.stderr = (tails.stderr + chunk).slice(-TAIL_LENGTH);
    };
    readLines(child[name], keep, (line) => options.onLine?.(line, name));
  }
  // A program is free to exit without reading its input.
  child.stdin.on('error', () => {});
  watcher.on('error', () => {}).resume();
  // Without a line end, so that the watcher goes on waiting.
  if (options.isWrapped) watcher.write('contained');
  if (options.input !== undefined) child.stdin.end(options.input);

  let timedOut = false;
  const signalGroup = (signal: NodeJS.Signals) => {
    try {
      if (child.pid && child.exitCode === null && child.signalCode === null) process.kill(-child.pid, signal);
    } catch {
      // macOS refuses a signal to a group whose processes have ended and are not yet collected.
    }
  };
  const terminate = () => {
    if (options.isWrapped) terminateTagged(tag, child.pid);
    else signalGroup('SIGTERM');
    setTimeout(() => watcher.end(), GRACE_MS).unref();
  };
  const limit = awakeTimer(options.timeoutMs, () => {
    timedOut = true;
    terminate();
  });
  options.signal?.addEventListener('abort', terminate);

  const closed = new Promise((resolve) => child.on('close', resolve));
  const ended = new Promise<[number | null, string | null]>((resolve, reject) => {
    child.on('error', reject).on('exit', (code, signal) => resolve([code, signal]));
  })
    .finally(() => {
      limit.stop();
      options.signal?.removeEventListener('abort', terminate);
      watcher.end();
    })
    .then(async ([code, signal]) => {
      // Something that escaped the watcher could hold the pipes open for ever.
      await Promise.race([closed, sleep(5 * GRACE_MS, undefined, { ref: false })]);
      for (const stream of child.stdio) stream?.destroy();
      const exit = code === null ? say.process.killed({ signal: String(signal) }) : say.process.exited({ code });
      const how = timedOut ? say.process.timedOut({ seconds: options.timeoutMs / 1000 }) : exit;
      return {
        ok: code === 0 && !timedOut,
        timedOut,
        how,
        output: readable(tails.output),
        stderr: readable(tails.stderr),
      };
    });

  return {
    pid: child.pid,
    tag,
    stdin: child.stdin,
    ended,
    output: () => readable(tails.output),
    stop() {
      terminate();
      return ended;
    },
  };
}

/** Runs a program to its end. When aborted it throws, after the program is gone. */
export async function runProcess(argv: string[], options: ProcessOptions): Promise<ProcessEnd> {
  const end = await startProcess(argv, { input: '', ...options }).ended;
  options.signal?.throwIfAborted();
  return end;
}
