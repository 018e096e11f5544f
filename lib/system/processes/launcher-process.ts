// Starts short programs for Zeus. Starting one copies the parent's page tables and blocks the parent meanwhile, which
// takes the server several times as long as git's own work. This process stays small, so keep its imports few.
import { execFile } from 'node:child_process';
import { awakeTimer } from '../machine/awake.ts';

export interface Launch {
  program: string;
  args: string[];
  input: string;
  options: { cwd: string; env: NodeJS.ProcessEnv; timeout: number; maxBuffer: number };
}

export interface Launched {
  stdout: string;
  stderr: string;
  /** Null when it exited with 0. */
  failure: string | null;
}

process.on('message', ({ id, program, args, input, options }: Launch & { id: number }) => {
  const reply = (error: Error | null, stdout = '', stderr = '') =>
    process.send?.({ id, stdout, stderr, failure: error?.message ?? null }, () => {});
  try {
    // A program is free to exit without reading its input.
    const child = execFile(program, args, { ...options, timeout: 0 }, reply);
    child.stdin?.on('error', () => {}).end(input);
    const limit = awakeTimer(options.timeout, () => {
      child.kill();
      for (const stream of child.stdio) stream?.destroy();
    });
    child.on('close', limit.stop);
  } catch (error) {
    reply(error as Error);
  }
});

// A service manager signals every process at once, and Zeus needs git to save its work. This ends after Zeus does.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => {});
