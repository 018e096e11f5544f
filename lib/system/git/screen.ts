// What must not get into a commit: secrets, and files too large to push.

import { lstat, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { parseEnv } from 'node:util';
import { orMissing } from '../../core/messages/problem.ts';
import { secretsIn } from '../machine/find-secrets.ts';
import { readFileAt, tryGit } from './git.ts';

/** GitHub warns from 50 MB and refuses from 100. A file of half that is already a burden on every clone. */
const MAX_BYTES = 25 * 1024 * 1024;

/** This mark stands where a secret was, and holds the work back as long as it does. */
export const REMOVED = 'ZEUS_REMOVED_A_SECRET';

const IS_ENV = /^(\.env|.*\.env$)(?!.*\b(example|sample|template|dist|defaults)\b)/;
const SECRET_NAME = /KEY|TOKEN|SECRET|PASSW|CREDENTIAL/i;
const IS_KEY_FILE = /^id_\w+$|\.(pem|key|p12|pfx)$/;
const PLACEHOLDER = /^$|^(your|change-?me|x{3,}|<|\$|dummy|example|placeholder|true$|false$|\d{1,6}$)/i;

export interface Held {
  path: string;
  why: 'secret' | 'large';
  /** The file without its secrets, where the rest of it is work. */
  rest?: { text: string; mode: string };
}

const valuesIn = (env: string) =>
  Object.entries(parseEnv(env) as NodeJS.Dict<string>).flatMap(([name, value = '']) =>
    SECRET_NAME.test(name) && !/PUBLIC|PUBLISHABLE/.test(name) && !PLACEHOLDER.test(value) ? value : [],
  );

/** Those of the files that hold what the commit `base` does not, and must not. */
export async function screen(cwd: string, base: string | null, paths: string[], env = {}): Promise<Held[]> {
  const held: Held[] = [];
  for (const path of paths) {
    const found = await lstat(join(cwd, path)).catch(orMissing);
    if (!found?.isFile()) continue;
    if (found.size > MAX_BYTES) {
      const ask = async (...args: string[]) => (await tryGit(cwd, args, { env })).stdout;
      const wasLarge = base && Number(await ask('cat-file', '-s', `${base}:${path}`)) > MAX_BYTES;
      if (!wasLarge && !(await ask('check-attr', 'filter', '--', path)).endsWith(' lfs'))
        held.push({ path, why: 'large' });
      continue;
    }
    const text = await readFile(join(cwd, path), 'utf8');
    if (text.includes('\0')) continue;
    const isEnv = IS_ENV.test(basename(path));
    const all = [
      ...(await secretsIn(path, text)),
      ...(isEnv ? valuesIn(text) : []),
      ...(text.includes(REMOVED) ? [REMOVED] : []),
    ];
    const before = all.length > 0 && base ? await readFileAt(cwd, base, path, { env }) : null;
    const secrets = all.filter((secret) => !before?.includes(secret));
    if (secrets.length === 0) continue;
    const rest = {
      text: secrets.reduce((left, secret) => left.replaceAll(secret, REMOVED), text),
      mode: found.mode & 0o100 ? '100755' : '100644',
    };
    held.push({ path, why: 'secret', rest: isEnv || IS_KEY_FILE.test(basename(path)) ? undefined : rest });
  }
  return held;
}
