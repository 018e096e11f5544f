import { changeRequestSchema } from '../../../lib/kinds/change/request.ts';
import { readDescription } from '../../description.ts';
import { repositoryAt } from '../../repository.ts';
import type { RunOptions } from '../../run-request.ts';
import type { Start } from '../kind.ts';

interface Options extends RunOptions {
  issue?: string;
  attach?: string[];
  base?: string;
  branch?: string;
  plan?: boolean;
  uncommitted?: boolean;
}

export async function change(start: Start, given: string | undefined, options: Options): Promise<void> {
  const { dir = '.', issue, attach = [], base, branch, plan, uncommitted } = options;
  const description = given === undefined ? undefined : await readDescription(given);
  const own = {
    kind: 'change',
    description,
    issue,
    base,
    branch,
    plan,
    uncommitted,
    attachments: attach,
  };
  return start(changeRequestSchema, { ...own, ...repositoryAt(dir) }, options);
}
