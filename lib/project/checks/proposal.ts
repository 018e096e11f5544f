// The checks that an agent proposes for a repository that does not say what they are.

import { say } from '../../core/messages/index.ts';
import type { Message } from '../../core/messages/message.ts';
import { PROPOSAL_FILE } from '../../core/rules/paths.ts';
import type { Proposal } from '../../core/rules/state/project.ts';
import { asText, isRecord, Unreadable, valuesAt, valuesIn } from '../plans/loose.ts';
import { actsOutside } from './scripts/outside.ts';

const MAX_COMMANDS = 10;

const commandsAt = (value: unknown, names: string) =>
  valuesAt(value, names)
    .flat()
    .flatMap((entry) => (isRecord(entry) ? valuesAt(entry, 'command run') : entry))
    .map((entry) => asText(entry).replace(/^`|`$/g, '').trim())
    .filter(Boolean);

export function readProposal(text: string | null): { proposal?: Proposal; problem?: Message } {
  const malformed = { problem: say.ready.proposalForm({ file: PROPOSAL_FILE }) };
  try {
    const [value] = valuesIn(text ?? '').map((one) => (Array.isArray(one) ? { check: one } : one));
    const [check, installs] = [commandsAt(value, 'check checks commands'), commandsAt(value, 'install setup')];
    if (valuesAt(value, 'check checks commands').length === 0 || check.length > MAX_COMMANDS) return malformed;
    const command = [...installs, ...check].find(actsOutside);
    if (command) return { problem: say.ready.proposalActsOutside({ command }) };
    return { proposal: { check, install: installs.join(' && ') || undefined } };
  } catch (error) {
    if (error instanceof Unreadable) return malformed;
    throw error;
  }
}
