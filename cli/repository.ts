import { resolve } from 'node:path';
import { isGitUrl } from '../lib/git/url.ts';

/** What `--dir` names, as a request has it. */
export const repositoryAt = (given: string) => (isGitUrl(given) ? { url: given } : { dir: resolve(given) });
