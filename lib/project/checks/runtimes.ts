import { say } from '../../core/messages/index.ts';
import type { Message } from '../../core/messages/message.ts';
import { runProcess } from '../../system/processes/process.ts';
import { MODULES } from './stacks/index.ts';

const TIMEOUT_MS = 30_000;

/** A sentence for each runtime that is installed in another version than the project in `dir` asks for. */
export async function wrongRuntimes(dir: string): Promise<Message[]> {
  const { coerce, satisfies, validRange } = await import('semver');
  const wanted = (await Promise.all(MODULES.map(({ runtimes }) => runtimes?.(dir) ?? []))).flat();
  const found = wanted.map(async ({ name, range, source, command }) => {
    // Not in the project, where a version manager would begin to download.
    const end = validRange(range) ? await runProcess(command, { cwd: '/', timeoutMs: TIMEOUT_MS }) : null;
    const version =
      end?.ok && coerce(/\d+(\.\d+)+|(?<=javac )\d+/.exec(end.output)?.[0].replace(/^1\.8\./, '8.'))?.version;
    return version && !satisfies(version, range) ? [say.ready.wrongRuntime({ source, name, range, version })] : [];
  });
  return (await Promise.all(found)).flat();
}
