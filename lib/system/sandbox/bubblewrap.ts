import { existsSync, realpathSync, statSync } from 'node:fs';
import { say } from '../../core/messages/index.ts';
import type { Message } from '../../core/messages/message.ts';
import { startingEnv } from '../machine/installation.ts';
import { childEnv } from '../processes/child-env.ts';
import { launch } from '../processes/launcher.ts';

/** The network is shared: projects install packages, and Zeus must reach their servers. */
const BASE =
  '--unshare-user-try --unshare-pid --unshare-ipc --cap-drop ALL --ro-bind / / --dev /dev --proc /proc'.split(' ');

export interface Mount {
  path: string;
  access: 'read' | 'write' | 'none';
  /** What is seen there, if not the path itself. */
  source?: string;
}

export const isSandboxOff = () => startingEnv.ZEUS_SANDBOX === 'off';

async function probe(): Promise<Message | null> {
  if (isSandboxOff()) return say.agent.sandboxOff;
  if (process.platform !== 'linux') return say.agent.sandboxOnlyOnLinux;
  const options = { cwd: '/', env: childEnv(), timeout: 60_000, maxBuffer: 1e6 };
  const { failure, stderr } = await launch({
    program: 'bwrap',
    args: [...BASE, '/bin/sh', '-c', ':'],
    input: '',
    options,
  });
  if (failure === null) return null;
  return stderr ? say.agent.bubblewrapFails({ stderr: stderr.trim() }) : say.agent.bubblewrapNotInstalled;
}

let probed: Promise<Message | null> | undefined;

/** Null where project code runs in a sandbox. */
export function whyNoSandbox(): Promise<Message | null> {
  probed ??= probe();
  return probed;
}

/** The rest of the machine can be read and not written. The deepest mount decides, and of two at one path the later. */
export function wrap(argv: string[], cwd: string, mounts: Mount[]): string[] {
  const real = mounts.flatMap((mount) => (existsSync(mount.path) ? { ...mount, path: realpathSync(mount.path) } : []));
  const ordered = [...new Map(real.map((mount) => [mount.path, mount])).values()]
    .filter(({ path }) => path !== '/')
    .sort((a, b) => a.path.length - b.path.length);
  const emptied = ordered.filter(({ access, path }) => access === 'none' && statSync(path).isDirectory());
  const flagsOf = (mount: Mount) => {
    const { path, access, source = access === 'none' ? '/dev/null' : path } = mount;
    return emptied.includes(mount) ? ['--tmpfs', path] : [access === 'write' ? '--bind' : '--ro-bind', source, path];
  };
  const sealed = emptied.flatMap(({ path }) => ['--remount-ro', path]);
  return ['bwrap', ...BASE, ...ordered.flatMap(flagsOf), ...sealed, '--chdir', cwd, '--', ...argv];
}
