import { createInterface } from 'node:readline/promises';
import type { DecisionJson } from '../lib/api/run.ts';
import { findOption } from '../lib/rules/decisions.ts';
import { menuOf } from './kinds/texts.ts';
import { decisionText } from './run-text.ts';
import { tell } from './terminal.ts';

const EVIDENCE_LINES = 60;

/** An option by its key or its number. A menu's keys are its own, so other numbers choose nothing there. */
export const optionOf = (decision: DecisionJson, typed: string) =>
  (findOption(decision.options, typed) ?? (menuOf(decision) ? undefined : decision.options[Number(typed) - 1]))?.key;

/** Asks in the terminal. Null when `signal` ends the wait, as when the answer came from elsewhere. */
export async function askInTerminal(decision: DecisionJson, signal: AbortSignal) {
  for (const { label, text } of decision.evidence) {
    const lines = text.split('\n');
    const more =
      lines.length > EVIDENCE_LINES ? `\n… ${lines.length - EVIDENCE_LINES} more lines in the dashboard` : '';
    tell(`\n--- ${label} ---\n${lines.slice(0, EVIDENCE_LINES).join('\n')}${more}`);
  }
  tell(`\n${decisionText(decision)}`);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  terminal.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  try {
    for (;;) {
      const option = optionOf(decision, await terminal.question(`Choose 1-${decision.options.length}: `, { signal }));
      if (!option) continue;
      const note = decision.takesNote
        ? await terminal.question('Note for the agent (Enter for none): ', { signal })
        : '';
      return { option, note };
    }
  } catch {
    return null;
  } finally {
    terminal.close();
  }
}
