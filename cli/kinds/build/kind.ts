import type { CliKind } from '../kind.ts';

export const build: CliKind = {
  name: 'build',
  addCommands({ runCommand, start, exitWith }) {
    runCommand('run [description]', 'build a project; with no description, resume the run in the folder', 'auto')
      .option('--dir <folder>', 'an empty or new folder, or that of an earlier run')
      .option('--follow-up', "change the folder's project, and run its earlier scenarios again")
      .action(async (description, options) => exitWith((await import('./start.ts')).run(start, description, options)));
  },
  text: () => import('./text.ts'),
};
