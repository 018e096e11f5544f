// What the programs of one piece of work share: a round of checks with its services, an app with its browser, or an
// agent's turn.

import { ALL_PORTS, type Grant, hasGrant, namesOf } from '../../core/rules/state/environment.ts';
import { startingEnv } from '../machine/installation.ts';
import { Network, type Reach } from './network/network.ts';
import { OPENED } from './places.ts';
import { registryHosts, usersRegistries } from './registries.ts';
import { whyNoOwnNetwork } from './self-test.ts';

/** What a repository's code may reach. */
export interface Access extends Reach {
  /** Those that the user's checkout names. */
  registries: string[];
  /** Each program finds the temporary folders empty but for this one, and leaves nothing else there. */
  ownTemp?: string;
}

export const NO_GRANTS: Access = { grants: [], registries: [] };

export interface Sandbox {
  access: Access;
  /** Null where it shares the machine's. */
  network: Network | null;
  /** The variables that the repository sets, and the addresses of its services. */
  env: Record<string, string>;
  /** The folders of the toolchains that the repository pins. They come first on PATH. */
  tools: string[];
}

export const OPEN_PORTS = (startingEnv.ZEUS_SANDBOX_PORTS?.match(/\d+/g) ?? []).map(Number);

/** The repository's own variables, and the user's that are allowed for it. */
export const variablesOf = ({ env, access }: Sandbox): Record<string, string> => ({
  ...env,
  ...Object.fromEntries(
    namesOf(access.grants, 'variable').flatMap((name) => (startingEnv[name] ? [[name, startingEnv[name]]] : [])),
  ),
});

/** Whether project code can use a server or a folder of the user's. */
export const reachesOut = (grants: Grant[]) => grants.some(({ kind }) => kind === 'port' || kind === 'folder');

const sharesNetwork = async ({ grants }: Pick<Access, 'grants'>) =>
  hasGrant(grants, { kind: 'port', name: ALL_PORTS }) || (await whyNoOwnNetwork()) !== null;

const withoutHosts = ({ grants }: Access) => grants.filter(({ kind }) => kind !== 'host');

/** Not where this machine gives no network of its own, or the user has opened something to all programs. */
export const canIsolate = async (access: Access) =>
  !reachesOut(withoutHosts(access)) && OPEN_PORTS.length + OPENED.length === 0 && !(await sharesNetwork(access));

/** Access under which a program can't disturb another: it has its own ports and temporary files, and reaches only registries. */
export function isolated(access: Access, ownTemp: string): Access {
  const onlyHosts = registryHosts(access.registries).filter((host) => access.onlyHosts?.includes(host) ?? true);
  return { ...access, grants: withoutHosts(access), onlyHosts, ownTemp };
}

const emptySandbox = (access: Access, network: Network | null): Sandbox => ({ access, network, env: {}, tools: [] });

/** The caller closes its network. */
export async function openSandbox(access: Access): Promise<Sandbox> {
  const network = (await sharesNetwork(access)) ? null : await Network.open(access);
  const { onlyHosts, registries } = access;
  for (const port of OPEN_PORTS) await network?.forward(port);
  for (const origin of network ? [...usersRegistries(), ...registries] : []) {
    const { hostname } = new URL(origin);
    // A registry that is known by its address is never asked for by name, so no use of it is on record.
    if (!onlyHosts || onlyHosts.includes(hostname) || /^(localhost|[\d.]+|\[.*)$/.test(hostname))
      await network?.admit(origin);
  }
  return emptySandbox(access, network);
}

/** A network that is `lent` stays open afterwards. */
export async function withSandbox<T>(
  access: Access,
  use: (sandbox: Sandbox) => Promise<T>,
  lent?: Network | null,
): Promise<T> {
  if (lent) return use(emptySandbox(access, lent));
  const sandbox = await openSandbox(access);
  try {
    return await use(sandbox);
  } finally {
    sandbox.network?.close();
  }
}
