import { changeSays } from '../../../lib/kinds/change/messages/index.ts';
import { spoken } from '../../language.ts';
import { attachOption } from '../attach.ts';
import type { CliKind } from '../kind.ts';
import { scheduleOptions } from '../schedule-options.ts';

export const change: CliKind = {
  name: 'change',
  addCommands({ runCommand, start }) {
    scheduleOptions(runCommand('change [request]', spoken(changeSays.help.run), 'auto'))
      .option('--dir <folder or URL>', spoken(changeSays.help.dir), '.')
      .option('--issue <number or URL>', spoken(changeSays.help.issue))
      .addOption(attachOption())
      .option('--base <branch>', spoken(changeSays.help.base))
      .option('--branch <name>', spoken(changeSays.help.branch))
      .option('--uncommitted', spoken(changeSays.help.uncommitted))
      .option('--plan', spoken(changeSays.help.plan))
      .action(async (request, options) => (await import('./start.ts')).change(start, request, options));
  },
  text: () => import('./text.ts'),
};
