import { createInterface } from 'node:readline/promises';
import type { DecisionJson } from '../../../lib/api/run.ts';
import { describeMenu } from '../../../lib/kinds/design/wording.ts';
import { findOption } from '../../../lib/rules/decisions.ts';
import { tell } from '../../terminal.ts';
import type { Reply } from '../kind.ts';

export const menuText = ({ question, options, evidence }: DecisionJson) =>
  [...evidence.map(({ text }) => text), '', question, describeMenu(options)].join('\n');

/** A choice with the words after it as its note, or an iteration to go back to. */
export async function askDesignMenu(decision: DecisionJson, signal: AbortSignal): Promise<Reply | null> {
  tell(`\n${menuText(decision)}`);
  tell('Words after a step are a note for the agent. "back 1" goes back to iteration 1.');
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  terminal.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  try {
    for (;;) {
      const [first = '', ...words] = (await terminal.question('> ', { signal })).trim().split(/\s+/);
      const [option, note] = [findOption(decision.options, first), words.join(' ')];
      if (first.toLowerCase() === 'back' && /^\d+$/.test(note)) return { action: `iterations/${Number(note)}/restore` };
      if (option && !option.disabled) return { option: option.key, note };
      tell(option ? `That step is not available: ${option.disabled}` : 'Type 1, 2, 3, Y or S.');
    }
  } catch {
    return null;
  } finally {
    terminal.close();
  }
}
