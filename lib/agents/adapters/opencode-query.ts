import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { z } from 'zod';
import { withTempFolder } from '../../system/machine/temp-folder.ts';
import { runProcess, shell } from '../../system/processes/process.ts';
import type { Turn } from './agent.ts';
import { parseLine } from './json-lines.ts';

const TIMEOUT_MS = 60_000;

/** What one of OpenCode's commands prints as JSON. By way of a file, since it cuts long output to a pipe short. */
export async function askOpencode<T>(schema: z.ZodType<T>, args: string[], { cwd, signal }: Turn): Promise<T | null> {
  return withTempFolder('opencode', async (folder) => {
    const file = join(folder, 'answer.json');
    await runProcess([...shell('opencode "$@" > "$0"'), file, ...args], { cwd, signal, timeoutMs: TIMEOUT_MS });
    return parseLine(schema, await readFile(file, 'utf8'));
  });
}
