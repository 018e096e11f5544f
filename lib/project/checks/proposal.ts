// The checks that an agent proposes for a repository that does not say what they are.

import { z } from 'zod';
import { say } from '../../core/messages/index.ts';
import { describeIssues } from '../../core/messages/issues.ts';
import type { Message } from '../../core/messages/message.ts';
import { PROPOSAL_FILE } from '../../core/rules/paths.ts';
import type { Proposal } from '../../core/rules/state/project.ts';
import { asText, isRecord, Unreadable, valuesAt, valuesIn } from '../plans/loose.ts';
import { envSchema, serviceSchema } from './config-schema.ts';
import { actsOutside } from './scripts/outside.ts';
import { variablesIn } from './sources/source.ts';

const MAX_COMMANDS = 10;
const CHECK = 'check checks commands';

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
    const [check = [], installs = [], setup = [], services = []] = [CHECK, 'install', 'setup', 'services service'].map(
      (names) => commandsAt(value, names),
    );
    if (valuesAt(value, CHECK).length === 0 || Math.max(check.length, setup.length) > MAX_COMMANDS) return malformed;
    const command = [...installs, ...setup, ...check].find(actsOutside);
    if (command) return { problem: say.ready.proposalActsOutside({ command }) };
    const [env] = valuesAt(value, 'env environment variables').map(variablesIn);
    const { data, error } = z
      .object({ services: z.array(serviceSchema), env: envSchema.optional() })
      .safeParse({ services, env });
    if (error) return { problem: describeIssues(error) };
    const unlessEmpty = (list: string[]) => (list.length > 0 ? list : undefined);
    const install = installs.join(' && ') || undefined;
    return { proposal: { check, install, setup: unlessEmpty(setup), services: unlessEmpty(services), env: data.env } };
  } catch (error) {
    if (error instanceof Unreadable) return malformed;
    throw error;
  }
}
