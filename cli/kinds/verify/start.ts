import { verifyRequestSchema } from '../../../lib/kinds/verify/request.ts';
import { readDescription } from '../../description.ts';
import { repositoryAt } from '../../repository.ts';
import type { RunOptions } from '../../run-request.ts';
import type { Start } from '../kind.ts';
import { ANNOTATORS } from './annotations.ts';

interface Options extends RunOptions {
  base?: string;
  request?: string;
  refactoring?: boolean;
  fix?: boolean;
  annotate?: keyof typeof ANNOTATORS;
}

export async function verify(start: Start, ref: string | undefined, options: Options): Promise<void> {
  const { dir = '.', base, request, refactoring, fix, annotate } = options;
  const description = request === undefined ? undefined : await readDescription(request);
  const own = { kind: 'verify', ref, base, description, refactoring, fix, ...repositoryAt(dir) };
  await start(verifyRequestSchema, own, options, annotate && ANNOTATORS[annotate]);
}
