import { wholeNumber, withView } from '../../option-values.ts';
import type { CliKind } from '../kind.ts';

export const design: CliKind = {
  name: 'design',
  addCommands({ command, runCommand, start, actOn, exitWith }) {
    withView(runCommand('design', 'bring a page in line with its design, one chosen step at a time', 'ask'))
      .option('--dir <folder>', 'a repository, or a folder within one', '.')
      .option('--baseline <source>', 'a Figma frame link, a URL, or an image or HTML file; left out, resume the run')
      .option('--route <path>', "the page's path (default: /)")
      .option('--max-iterations <number>', 'how often each step may be taken (default: 10)', wholeNumber)
      .option('--no-apply', 'leave the work on its branch when you finish')
      .action(async (options) => exitWith((await import('./start.ts')).design(start, options)));

    command('back <run> <iteration>', 'take a design run back to an iteration').action((run, iteration, options) =>
      exitWith(actOn(run, `iterations/${encodeURIComponent(iteration)}/restore`, options)),
    );
  },
  text: () => import('./text.ts'),
  tools: () => import('./tools.ts'),
};
