// What a failed command seems to have missed of the user's. The sandbox sees only refused hosts, so the rest is read
// from the command's output. It is offered to the user, and allows nothing.

import { existsSync } from 'node:fs';
import { type Grant, hasGrant, namesOf } from '../../../core/rules/state/environment.ts';
import { isTaken } from '../../../system/processes/ports.ts';
import { HOME, isWithin } from '../../../system/sandbox/places.ts';
import { credentialPaths, ownPaths } from '../../../system/sandbox/private-places.ts';
import type { Sandbox } from '../../../system/sandbox/sandbox.ts';
import { isSandboxOff } from '../../../system/sandbox/self-test.ts';
import { withheldVariables } from '../../../system/sandbox/variables.ts';

const MOST = 5;
const NO_CONNECTION = /refused|can(no|')t connect|(unable|failed) to connect|could not connect/i;
const NO_FILE = /ENOENT|no such file|not found|not exist|cannot (find|open)|not permitted/i;

/** One with a line's number behind it is a place in a stack trace. */
const PATH = /(?<=^|[\s'"`(])\/[^\s'"`:,)]+(?=$|[\s'"`,)]|:(?!\d))(?!", line)/gm;

const linesWith = (output: string, pattern: RegExp) =>
  output
    .split('\n')
    .filter((line) => pattern.test(line))
    .join('\n');

/** The ports on loopback at which it found nobody. */
export function refusedPorts(output: string): number[] {
  const found = linesWith(output, NO_CONNECTION).match(
    /(?<=(localhost|127\.0\.0\.1|::1\]?)(:|['"]?, ?)|port[ =])\d{2,5}\b/g,
  );
  return [...new Set(found)]
    .map(Number)
    .filter((port) => port > 0 && port < 65_536)
    .slice(0, MOST);
}

export async function missedIn(output: string, { access, network, env }: Sandbox): Promise<Grant[]> {
  const ports = [];
  for (const port of network ? refusedPorts(output) : []) if (await isTaken(port)) ports.push(String(port));
  const paths = isSandboxOff() ? [] : (linesWith(output, NO_FILE).match(PATH) ?? []);
  const files = paths.filter(
    (path) =>
      (isWithin(HOME, path) || path.endsWith('.sock')) &&
      existsSync(path) &&
      ![...ownPaths(), ...credentialPaths()].some((own) => isWithin(own, path) || isWithin(path, own)),
  );
  const words = new Set(output.match(/\b[A-Z][A-Z\d]*_\w+/g));
  const variables = withheldVariables(namesOf(access.grants, 'variable')).filter(
    (name) => words.has(name) && !(name in env) && !name.startsWith('ZEUS_'),
  );
  const grantsOf = (kind: Grant['kind'], names: string[]) =>
    [...new Set(names)].slice(0, MOST).map((name) => ({ kind, name }));
  return [...grantsOf('port', ports), ...grantsOf('folder', files), ...grantsOf('variable', variables)].filter(
    (grant) => !hasGrant(access.grants, grant),
  );
}
