import { Option } from 'commander';
import { verifySays } from '../../../lib/kinds/verify/messages/index.ts';
import { spoken } from '../../language.ts';
import { cliSays } from '../../messages/index.ts';
import { agentOptions } from '../agent-options.ts';
import type { CliKind } from '../kind.ts';

const { help } = verifySays;

export const verify: CliKind = {
  name: 'verify',
  addCommands({ command, start }) {
    const verifying = command('verify [ref]', spoken(help.run))
      .option('--dir <folder or URL>', spoken(help.dir), '.')
      .option('--base <branch>', spoken(help.base))
      .option('--request <text>', spoken(help.request))
      .option('--refactoring', spoken(help.refactoring))
      .option('--review', spoken(help.review))
      .option('--fix', spoken(help.fix))
      .option('--pr', spoken(help.pr))
      .option('--draft-pr', spoken(cliSays.help.draftPr))
      .option('--fresh', spoken(help.fresh))
      .addOption(new Option('--annotate <ci>', spoken(help.annotate)).choices(['github', 'gitlab']));
    agentOptions(verifying).action(async (ref, options) => (await import('./start.ts')).verify(start, ref, options));

    command('setup <tool>', spoken(cliSays.help.setup))
      .option('--dir <folder>', spoken(cliSays.help.checkDir), '.')
      .option('--from <package>', spoken(cliSays.help.setupFrom))
      .option('--undo', spoken(cliSays.help.setupUndo))
      .option('-y, --yes', spoken(cliSays.help.setupYes))
      .action(async (tool, options) => (await import('./setup/command.ts')).setup(tool, options));

    command('hook <event>', spoken(cliSays.help.hook))
      .option('--dir <folder>', spoken(cliSays.help.hookDir), '.')
      .action(async (event, options) => (await import('./hooks/command.ts')).hook(event, options));
  },
  text: () => import('./text.ts'),
  tools: () => import('./tools.ts'),
};
