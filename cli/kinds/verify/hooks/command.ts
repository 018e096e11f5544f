import { join } from 'node:path';
import { causeOf, Problem } from '../../../../lib/core/messages/problem.ts';
import { git } from '../../../../lib/system/git/git.ts';
import { startingEnv } from '../../../../lib/system/machine/installation.ts';
import { spoken } from '../../../language.ts';
import { cliSays } from '../../../messages/index.ts';
import { answer, tell } from '../../../terminal.ts';

/** Agents read a JSON object, and git only the exit code. */
const EVENTS = new Map<string, (dir: string) => Promise<unknown>>([
  ['prompt', async (dir) => (await import('./agent.ts')).onPrompt(dir)],
  ['stop', async (dir) => (await import('./agent.ts')).onStop(dir)],
  ['pre-push', async (dir) => (await import('./pre-push.ts')).prePush(dir)],
]);

/** From the top of the checkout that the caller is in, wherever in that it has gone meanwhile. */
const projectAt = async (subfolder: string) =>
  join(await git(process.cwd(), ['rev-parse', '--show-toplevel'], { env: { GIT_CEILING_DIRECTORIES: '' } }), subfolder);

/** A fault of Zeus's is told, and holds up neither an agent nor a push. */
export async function hook(event: string, { dir }: { dir: string }): Promise<void> {
  const act = EVENTS.get(event);
  if (!act) throw new Problem(400, 'invalid', cliSays.hook.unknown({ events: [...EVENTS.keys()].join(', ') }));
  if (startingEnv.ZEUS_ROLE) return;
  const reply = await projectAt(dir)
    .then(act)
    .catch((error) => {
      const said = cliSays.hook.failed({ cause: causeOf(error) });
      return event === 'stop' ? { systemMessage: spoken(said) } : tell(said);
    });
  if (reply) answer({ json: true }, reply, '');
}
