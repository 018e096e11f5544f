import { addTier, addTo } from '../../option-values.ts';
import type { CliKind } from '../kind.ts';

export const milestone: CliKind = {
  name: 'milestone',
  addCommands({ runCommand, start, exitWith }) {
    runCommand('milestone', "carry out the next phase of a repository's plan", 'ask')
      .option('--dir <folder or URL>', 'a repository, a folder within one, or a git URL', '.')
      .option('--file <path>', 'the plan, if it is not milestone.md')
      .option('--phase <number>', 'the phase (default: the first with an open item)')
      .option('--all', 'carry on through the remaining phases')
      .option('--skip <task>', 'leave a task of the phase out (repeatable)', addTo)
      .option('--tier <task=tier>', 'give a task the tier fast, standard or deep (repeatable)', addTier)
      .option('--draft <intent>', 'have the planner draft the missing documents from this sentence')
      .option('-y, --yes', 'carry the phase out without a confirmation')
      .option('--dry-run', 'show the phase and its layers, and call no agent')
      .action(async (options) => exitWith((await import('./start.ts')).milestone(start, options)));
  },
  text: () => import('./text.ts'),
};
