import { resolve } from 'node:path';
import { isGitUrl } from '../lib/system/git/url.ts';

/** What `--dir` names, as a request has it. */
export const repositoryAt = (given: string) => (isGitUrl(given) ? { url: given } : { dir: resolve(given) });

export const repositoryQuery = (given: string) => new URLSearchParams(Object.entries(repositoryAt(given)));
