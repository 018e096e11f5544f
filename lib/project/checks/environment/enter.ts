// Puts an environment up for one piece of work, and takes it down afterwards.

import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { say } from '../../../core/messages/index.ts';
import { Fault } from '../../../core/messages/problem.ts';
import { hasGrant } from '../../../core/rules/state/environment.ts';
import { withFileLock } from '../../../system/machine/file-lock.ts';
import { dataFolder } from '../../../system/machine/installation.ts';
import { freePort, isTaken } from '../../../system/processes/ports.ts';
import { type Access, OPEN_PORTS, type Sandbox, withSandbox } from '../../../system/sandbox/sandbox.ts';
import type { Environment } from './environment.ts';
import { postgresVariables, withoutHostOf, withPortOf } from './services/addresses.ts';
import { findServer } from './services/servers.ts';
import { SERVICE_NAMES, type Service, USUAL_PORTS } from './services/service.ts';
import { type Owner, startService } from './services/start.ts';

export interface Entered {
  sandbox: Sandbox;
  /** Those that are up, each on the port that it has got. */
  services: Service[];
}

/** A round of checks ends soon, so another can wait for its ports. An app or a turn may go on for an hour. */
export type Purpose = 'install' | 'checks' | 'app' | 'turn';

/** Gives each service its port, and has the variables say so. `fixed` are those that must be where the project expects them. */
async function placed(wanted: Service[], sandbox: Sandbox, purpose: Purpose) {
  const [services, fixed]: [Service[], Service[]] = [[], []];
  for (const service of wanted) {
    const isUsers =
      hasGrant(sandbox.access.grants, { kind: 'port', name: String(service.port) }) ||
      OPEN_PORTS.includes(service.port);
    if (isUsers || !(await findServer(service.kind))) continue;
    const port = service.port > 0 && sandbox.network ? service.port : await freePort();
    if (service.isAddressed) {
      const addressed = { ...service, port, password: randomBytes(16).toString('hex') };
      Object.assign(sandbox.env, postgresVariables(addressed));
      services.push(addressed);
    } else if (sandbox.network) services.push(service);
    else {
      const moved = withPortOf(sandbox.env, service, port);
      sandbox.env = withoutHostOf(moved ?? sandbox.env, service);
      if (moved) services.push({ ...service, port });
      else if (purpose !== 'turn') fixed.push(service);
    }
  }
  return { services: [...services, ...fixed], fixed };
}

async function withServices<T>(services: Service[], sandbox: Sandbox, owner: Owner, use: () => Promise<T>): Promise<T> {
  const starts = await Promise.allSettled(
    services.map(async (service) => startService(service, (await findServer(service.kind)) ?? '', sandbox, owner)),
  );
  try {
    for (const start of starts) if (start.status === 'rejected') throw start.reason;
    for (const { kind, host, port } of services) {
      if (host) sandbox.network?.addOwnName(host);
      if (host && port !== USUAL_PORTS[kind]) await sandbox.network?.redirect(USUAL_PORTS[kind], port);
    }
    return await use();
  } finally {
    await Promise.all(starts.map((start) => start.status === 'fulfilled' && start.value()));
  }
}

export function withEnvironment<T>(
  environment: Environment,
  purpose: Purpose,
  context: Owner & { access: Access; network?: Sandbox['network'] },
  use: (entered: Entered) => Promise<T>,
): Promise<T> {
  const { toolchains, variables } = environment;
  const wanted = purpose === 'install' ? [] : purpose === 'app' ? environment.appServices : environment.services;
  async function inside(sandbox: Sandbox): Promise<T> {
    sandbox.tools = toolchains.flatMap(({ folder }) => (folder ? join(folder, 'bin') : []));
    sandbox.env = Object.assign(
      {},
      ...toolchains.map(({ env }) => env),
      ...variables.map(({ name, value }) => ({ [name]: value })),
    );
    const { services, fixed } = await placed(wanted, sandbox, purpose);
    async function enter(): Promise<T> {
      // The tests would take the user's own server for theirs.
      for (const { kind, port } of fixed)
        if (await isTaken(port)) throw new Fault(say.environment.portIsYours({ name: SERVICE_NAMES[kind], port }));
      return withServices(services, sandbox, context, () => use({ sandbox, services }));
    }
    const takesTurns = fixed.length > 0 && purpose === 'checks';
    return takesTurns ? withFileLock(join(dataFolder(), 'service-ports.lock'), enter, context.signal) : enter();
  }
  return withSandbox(context.access, inside, context.network);
}
