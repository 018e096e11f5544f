import { askRequestSchema } from '../../../lib/kinds/ask/request.ts';
import { readDescription } from '../../description.ts';
import { repositoryAt } from '../../repository.ts';
import type { RunOptions } from '../../run-request.ts';
import type { Start } from '../kind.ts';

export async function ask(start: Start, question: string, options: RunOptions & { base?: string; attach?: string[] }) {
  const { dir = '.', base, attach: attachments } = options;
  const description = await readDescription(question);
  await start(askRequestSchema, { kind: 'ask', description, base, attachments, ...repositoryAt(dir) }, options);
}
