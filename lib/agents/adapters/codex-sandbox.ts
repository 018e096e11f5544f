// On Linux, Codex's sandbox needs user namespaces. Where they are refused, each of its commands fails, and it goes on
// spending.
import { mkdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { say } from '../../core/messages/index.ts';
import type { Message } from '../../core/messages/message.ts';
import { lines } from '../../core/messages/message.ts';
import { startingEnv } from '../../system/machine/installation.ts';
import { providerKeys } from '../../system/processes/child-env.ts';
import { runProcess } from '../../system/processes/process.ts';
import { isSandboxOff, whyNoSandbox } from '../../system/sandbox/bubblewrap.ts';
import type { Confinement } from '../../system/sandbox/confined.ts';

const PROBE_MS = 60_000;
/** Any other failure is that of a version without this command, which says nothing of its sandbox. */
const REFUSED = /^.*(bwrap|bubblewrap|namespace|landlock|seccomp).*$/im;
/** What a later session would run or obey, outside any sandbox. */
const INSTRUCTIONS = 'config.toml AGENTS.md rules hooks.json prompts'.split(' ');

const WAYS_OUT = say.agent.codexSandboxWays;

export const codexHome = () => startingEnv.CODEX_HOME || join(homedir(), '.codex');

/** Only a sandbox that has worked is not tried again, so that mending the machine needs no restart. */
let hasWorked = process.platform !== 'linux';

async function whyRefused(): Promise<string | null> {
  if (hasWorked) return null;
  const end = await runProcess(['codex', 'sandbox', '--', '/bin/sh', '-c', ':'], { cwd: '/', timeoutMs: PROBE_MS });
  const refusal = end.ok || /^Usage:/m.test(end.output) ? null : REFUSED.exec(end.output)?.[0];
  hasWorked = !refusal && !end.timedOut;
  return refusal ?? null;
}

type Sandbox = { kind: 'own' | 'none' } | { kind: 'zeus'; confined: Confinement } | { kind: 'missing'; why: Message };

/** Its own, else Zeus's. None only where the user has said so. */
export async function chooseSandbox(): Promise<Sandbox> {
  const refusal = await whyRefused();
  if (!refusal) return { kind: 'own' };
  if (isSandboxOff()) return { kind: 'none' };
  if (await whyNoSandbox())
    return { kind: 'missing', why: say.agent.codexSandboxFails({ ways: lines(WAYS_OUT, refusal) }) };
  const own = codexHome();
  await mkdir(own, { recursive: true });
  const readable = INSTRUCTIONS.map((name) => join(own, name));
  return { kind: 'zeus', confined: { keys: providerKeys(), writable: [own], readable } };
}
