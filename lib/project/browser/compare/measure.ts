import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { say } from '../../../core/messages/index.ts';
import type { Message } from '../../../core/messages/message.ts';
import { Fault, Problem } from '../../../core/messages/problem.ts';
import { ownProgram } from '../../../system/machine/installation.ts';
import { withTempFolder } from '../../../system/machine/temp-folder.ts';
import { runProcess } from '../../../system/processes/process.ts';
import type { Frame } from '../figma/frame.ts';
import type { Compared, Source } from './compare.ts';
import type { Capture } from './comparison.ts';
import type { ViewOptions } from './view.ts';

const PROCESS = ownProgram('compare');
const LIMIT_MS = 5 * 60_000;

export interface Request extends ViewOptions {
  baseline: Source | { frame: Frame } | Capture;
  /** Without it, the baseline is only read. */
  target?: Source;
  chromium?: string;
  /** How long a page may take to load. */
  timeoutMs: number;
}

export type Answer = { baseline: Capture; compared?: Compared } | { problem: [number, string, Message] };

async function ask(request: Request, signal?: AbortSignal) {
  return withTempFolder('compare', async (folder) => {
    const file = join(folder, 'message');
    await writeFile(file, serialize(request));
    const end = await runProcess([process.execPath, PROCESS, file], { cwd: folder, timeoutMs: LIMIT_MS, signal });
    if (!end.ok) throw new Fault(say.browser.comparisonFailed({ how: end.how, stderr: end.stderr.slice(-1500) }));
    const answer: Answer = deserialize(await readFile(file));
    if ('problem' in answer) throw new Problem(...answer.problem);
    return answer;
  });
}

export const readBaseline = async (request: Request, signal?: AbortSignal) => (await ask(request, signal)).baseline;

export async function measure(request: Request & { target: Source }, signal?: AbortSignal): Promise<Compared> {
  const { compared } = await ask(request, signal);
  if (!compared) throw new Error('The comparison gave no result.');
  return compared;
}
