// Runs a command. One that does not succeed throws, or sets `process.exitCode`.

import { setFlagsFromString } from 'node:v8';
import { CommanderError } from 'commander';
import { sentences } from '../lib/core/messages/message.ts';
import { causeOf, messageOf, Problem } from '../lib/core/messages/problem.ts';
import { tidied } from '../lib/system/git/cache/tidying.ts';
import { EXIT } from './exit-codes.ts';
import { program } from './program.ts';
import { answer, tell } from './terminal.ts';

// Optimising the WebAssembly of Prisma and of `fetch` costs seconds of CPU in every process, and saves far less.
setFlagsFromString('--liftoff-only');

// A reader such as `head` may close the pipe early.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

try {
  await program.parseAsync();
} catch (error) {
  const usage = error instanceof CommanderError;
  if (usage) process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  else {
    process.exitCode = error instanceof Problem && error.status < 500 ? EXIT.usage : EXIT.failed;
    tell(sentences('zeus:', causeOf(error)));
  }
  if (process.exitCode !== EXIT.ok && process.argv.includes('--json')) {
    const code = error instanceof Problem ? error.code : usage ? 'usage' : 'internal';
    answer({ json: true }, { error: { code, detail: messageOf(error) } }, '');
  }
}
await tidied();
// The command ends once its output is written, whatever connection a library still holds open.
process.stdout.write('', () => process.stderr.write('', () => process.exit()));
