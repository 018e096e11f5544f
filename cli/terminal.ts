import { createInterface } from 'node:readline/promises';
import { stripVTControlCharacters } from 'node:util';
import type { Message } from '../lib/core/messages/message.ts';
import { spoken } from './language.ts';

/** Text from users and agents must not be able to move the cursor or retitle the window. */
const harmless = (text: Message) => stripVTControlCharacters(spoken(text)).replace(/[^\P{Cc}\n\t]/gu, '');

/** Progress and messages. */
export const tell = (text: Message) => void process.stderr.write(`${harmless(text)}\n`);

/** A command's answer: the value with `--json`, else the text. */
export function answer(options: { json?: boolean }, value: unknown, text: Message): void {
  process.stdout.write(`${options.json ? JSON.stringify(value, null, 2) : harmless(text)}\n`);
}

/** The first SIGINT, SIGTERM or SIGHUP aborts the signal, with its name as the reason. A second SIGINT exits. */
export function onStopRequest(): AbortSignal {
  const controller = new AbortController();
  let first = 0;
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(name, () => {
      first ||= Date.now();
      // npm passes on the Ctrl-C that the terminal has already delivered, so one press can arrive twice.
      if (name === 'SIGINT' && Date.now() - first > 500) process.exit(130);
      controller.abort(name);
    });
  }
  return controller.signal;
}

/** Lets `talk` put questions to the user. Null when `signal` or the end of the input comes first. */
export function conversing<T>(
  signal: AbortSignal,
  talk: (question: (prompt: string) => Promise<string>) => Promise<T>,
) {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  terminal.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  return talk((prompt) => terminal.question(prompt, { signal }))
    .catch(() => null)
    .finally(() => terminal.close());
}

export async function agreesTo(asked: Message, signal: AbortSignal): Promise<boolean> {
  const typed = await conversing(signal, (question) => question(`${spoken(asked)} [y/N] `));
  return /^(y|yes|예|네)$/i.test(typed?.trim() ?? '');
}
