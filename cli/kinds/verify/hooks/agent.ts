// A user's own agent is verified before it stops, if it has changed files since the user's last prompt.

import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { english } from '../../../../lib/core/messages/index.ts';
import { paragraphs } from '../../../../lib/core/messages/message.ts';
import { orMissing } from '../../../../lib/core/messages/problem.ts';
import { digestOf } from '../../../../lib/project/checks/stacks/stack.ts';
import { findProject } from '../../../../lib/system/git/checkout.ts';
import { commitOfDisk } from '../../../../lib/system/git/on-disk.ts';
import { dataFolder } from '../../../../lib/system/machine/installation.ts';
import { spoken } from '../../../language.ts';
import { cliSays } from '../../../messages/index.ts';

/** For each prompt of the user's. */
const MOST_REFUSALS = 3;
const KEPT_MS = 7 * 24 * 3_600_000;

/** Some agents hand a refusal back as a prompt, which must not count as the user's. */
const REFUSAL = 'Zeus has verified the files on disk, and the work is not done.';
const ADVICE =
  'Mend this, and do not weaken a test to pass. If it is not yours to mend, or the user wants it so, change nothing and tell them.';

const inputSchema = z.object({ session_id: z.string(), prompt: z.string().default('') });

interface Conversation {
  /** The files that need no verdict, or have one. */
  tree: string | null;
  refusals: number;
  /** What the user is told if the agent stops at those files. */
  warning?: string;
}

const folder = () => join(dataFolder(), 'hooks');

async function open(dir: string) {
  const { session_id: session, prompt } = inputSchema.parse(await json(process.stdin));
  const file = join(folder(), digestOf(JSON.stringify([dir, session])));
  await mkdir(folder(), { recursive: true, mode: 0o700 });
  return {
    prompt,
    tree: (await commitOfDisk(await findProject(dir))).tree,
    read: async (): Promise<Conversation> =>
      JSON.parse((await readFile(file, 'utf8').catch(orMissing)) ?? '{"tree":null,"refusals":0}'),
    save: (conversation: Conversation) => writeFileAtomic(file, JSON.stringify(conversation)),
  };
}

export async function onPrompt(dir: string): Promise<object> {
  const { prompt, tree, save } = await open(dir);
  if (!prompt.includes(REFUSAL)) await save({ tree, refusals: 0 });
  for (const name of await readdir(folder())) {
    const { mtimeMs = Date.now() } = (await stat(join(folder(), name)).catch(orMissing)) ?? {};
    if (Date.now() - mtimeMs > KEPT_MS) await rm(join(folder(), name), { force: true });
  }
  return {};
}

export async function onStop(dir: string): Promise<object> {
  const { tree, read, save } = await open(dir);
  const before = await read();
  if (before.tree === tree) return { systemMessage: before.warning };

  const [{ verdictOn }, { verdictText }] = await Promise.all([
    import('./verdict.ts'),
    import('../../../review-text.ts'),
  ]);
  const run = await verdictOn({ dir });
  const isProved = run.result === 'SUCCESS';
  const warning = isProved ? undefined : spoken(cliSays.hook.notProved({ headline: run.headline ?? '', id: run.id }));
  // An agent can't mend a machine on which no check runs.
  const isMendable = run.result === 'FAILED' || run.checks.some(({ standing }) => standing !== 'blind');
  const refuses = !isProved && isMendable && before.refusals < MOST_REFUSALS;
  await save({ tree, warning, refusals: before.refusals + Number(refuses) });
  if (!refuses) return { systemMessage: warning };
  return { decision: 'block', reason: english(paragraphs(REFUSAL, verdictText(run), ADVICE)) };
}
