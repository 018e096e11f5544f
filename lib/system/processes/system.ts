import { Fault } from '../../core/messages/problem.ts';
import { removeTree } from '../machine/remove-tree.ts';
import { childEnv } from './child-env.ts';
import { launch } from './launcher.ts';

const LIMITS = { timeout: 10 * 60_000, maxBuffer: 256 * 1024 * 1024 };

/** One of the system's own programs, which go through many files several times as fast as Node. Returns its output. */
export async function system(cwd: string, [program = '', ...args]: string[], isFine = (_stderr: string) => false) {
  const options = { cwd, env: childEnv({ LC_ALL: 'C' }), ...LIMITS };
  const { stdout, stderr, failure } = await launch({ program, args, input: '', options });
  if (failure !== null && !isFine(stderr)) throw new Fault(stderr || failure);
  return stdout;
}

export const removeLargeTree = (path: string) => system('/', ['rm', '-rf', path]).catch(() => removeTree(path));
