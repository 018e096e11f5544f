import { askSays } from '../../../lib/kinds/ask/messages/index.ts';
import { spoken } from '../../language.ts';
import { agentOptions } from '../agent-options.ts';
import { attachOption } from '../attach.ts';
import type { CliKind } from '../kind.ts';

export const ask: CliKind = {
  name: 'ask',
  addCommands({ command, start }) {
    agentOptions(command('ask <question>', spoken(askSays.help.run)))
      .option('--dir <folder or URL>', spoken(askSays.help.dir), '.')
      .option('--base <branch>', spoken(askSays.help.base))
      .addOption(attachOption())
      .action(async (question, options) => (await import('./start.ts')).ask(start, question, options));
  },
  text: () => import('./text.ts'),
};
