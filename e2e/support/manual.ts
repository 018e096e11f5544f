import { execa } from 'execa';
import { PACKAGE_ROOT } from '../../lib/system/machine/installation.ts';
import { read } from './sandbox.ts';

/** The lines of a page's shell blocks. */
export const commandsIn = (page) =>
  [...read(PACKAGE_ROOT, page).matchAll(/^```sh\n(.*?)\n```/gms)].flatMap(([, block]) => block.split('\n'));

/** Runs the commands of a page in one shell, which stops at the first that fails. Returns their output. */
export const follow = async (page, cwd, env) =>
  (await execa('sh', ['-ec', commandsIn(page).join('\n')], { cwd, env, extendEnv: false })).stdout;
