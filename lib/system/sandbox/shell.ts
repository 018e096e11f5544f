// Runs commands one after another. Setting a sandbox up takes many times as long as a short command, so they share one
// for as long as none leaves a process behind or touches its git folder.

import { randomUUID } from 'node:crypto';
import { platform } from 'node:process';
import { stripVTControlCharacters } from 'node:util';
import { say } from '../../core/messages/index.ts';
import { awakeTimer } from '../machine/awake.ts';
import { type Process, type ProcessEnd, type ProcessOptions, UNTIL_STOPPED_MS } from '../processes/process.ts';
import { quoted } from '../processes/quoted.ts';
import { type Confinement, startConfined } from './confined.ts';
import { whyNoSandbox } from './self-test.ts';

const TAIL_LENGTH = 32_000;

export interface ShellEnd extends Pick<ProcessEnd, 'ok' | 'how' | 'output'> {
  /** Its end. */
  stdout: string;
}

interface Order {
  command: string;
  env: Record<string, string>;
  timeoutMs: number;
}

export class Shell {
  readonly #options: Pick<ProcessOptions, 'cwd' | 'env' | 'signal'> & Confinement;
  readonly #gitFolder: string;
  /** Begins the line with which the shell ends a command's output, on each stream. */
  readonly #mark = randomUUID();
  #process: Process | null = null;
  #onLine: NonNullable<ProcessOptions['onLine']> = () => {};

  constructor(options: Pick<ProcessOptions, 'cwd' | 'env' | 'signal'> & Confinement, gitFolder: string) {
    this.#options = options;
    this.#gitFolder = gitFolder;
  }

  /** The shell defines `untouched`. Only bubblewrap shows no processes but its own, so without one each command has a new shell. */
  async #open(): Promise<Process> {
    const onLine: ProcessOptions['onLine'] = (line, stream) => this.#onLine(line, stream);
    const process = await startConfined(['/bin/sh'], { ...this.#options, timeoutMs: UNTIL_STOPPED_MS, onLine });
    const watching = `git=${quoted(this.#gitFolder)}; : >"$git/opened"; set -- /proc/[0-9]*; processes=$#
      untouched() { set -- /proc/[0-9]*; [ $# = $processes ] && ! [ "$git" -nt "$git/opened" -o "$git/refs" -nt "$git/opened" ]; }`;
    const isWatched = platform === 'linux' && !(await whyNoSandbox());
    process.stdin.write(`${isWatched ? watching : 'untouched() { false; }'}\n`);
    return process;
  }

  /** Nothing that it started outlives it. When aborted it throws, after that is gone. */
  async run({ command, env, timeoutMs }: Order): Promise<ShellEnd> {
    const { signal } = this.#options;
    signal?.throwIfAborted();
    this.#process ??= await this.#open();
    const [process, printed, marks] = [this.#process, { output: '', stdout: '' }, new Map<string, string[]>()];
    let timedOut = false;
    const marked = new Promise<null>((resolve) => {
      this.#onLine = (line, stream) => {
        const [text = '', report] = line.split(this.#mark);
        if (report !== undefined) marks.set(stream, report.split(' '));
        printed.output = `${printed.output}${text}${report === undefined ? '\n' : ''}`.slice(-TAIL_LENGTH);
        if (stream === 'stdout') printed.stdout = `${printed.stdout}${text}\n`.slice(-TAIL_LENGTH);
        if (marks.size === 2) resolve(null);
      };
    });
    const limit = awakeTimer(timeoutMs, () => {
      timedOut = true;
      void process.stop();
    });
    const variables = Object.entries(env).map(([name, value]) => `${name}=${quoted(value.replaceAll('\0', ''))}`);
    process.stdin.write(`${variables.join(' ')} /bin/sh -c ${quoted(command)} </dev/null
      code=$?; untouched; echo "${this.#mark}$code $?"; echo ${this.#mark} >&2\n`);
    const ended = await Promise.race([marked, process.ended]).finally(limit.stop);
    const [code, isTouched] = (marks.get('stdout') ?? []).map(Number);
    const [output = '', stdout = ''] = [printed.output, printed.stdout].map((text) =>
      stripVTControlCharacters(text).trim(),
    );
    if (ended || isTouched || timedOut || signal?.aborted) await this.close();
    // A command may answer the signal to stop with success.
    signal?.throwIfAborted();
    const how = timedOut
      ? say.process.timedOut({ seconds: timeoutMs / 1000 })
      : (ended?.how ?? say.process.exited({ code: code ?? 0 }));
    return { ok: code === 0 && !timedOut, how, output, stdout };
  }

  async close(): Promise<void> {
    const process = this.#process;
    this.#process = null;
    process?.stdin.end();
    await process?.ended;
  }
}
