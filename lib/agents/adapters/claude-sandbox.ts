// Where Claude Code's commands run. Its own sandbox gives each command a network of its own on Linux, in which Maven
// can't download, tsx can't open its socket, and a server is gone by the next command. So there it runs in Zeus's.

import { mkdir, readFile, realpath, writeFile } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { say } from '../../core/messages/index.ts';
import { codeOf, orMissing } from '../../core/messages/problem.ts';
import { startingEnv } from '../../system/machine/installation.ts';
import { withTempFolder } from '../../system/machine/temp-folder.ts';
import { writableFolders } from '../../system/sandbox/cache-places.ts';
import type { Confinement } from '../../system/sandbox/confined.ts';
import { cloudLogins, credentialPaths, ownSecrets } from '../../system/sandbox/private-places.ts';
import type { ToolAccess } from '../tool/server.ts';
import { belongings, settingsIn } from './belongings.ts';

/** What a later session would run or obey, outside any sandbox. */
const INSTRUCTIONS = 'settings.json CLAUDE.md rules hooks commands agents skills plugins local'.split(' ');

const HOSTS = ['api.anthropic.com', 'platform.claude.com', 'claude.ai'];

/** Claude Code writes its conversations and renews its login in its own folder. Its commands get none of its secrets. */
export async function withOwnThings<T>(
  work: (confined: Confinement & { env: Record<string, string> }, secrets: string[]) => Promise<T>,
) {
  const { CLAUDE_CONFIG_DIR: named, CLAUDE_ENV_FILE: usersFile, AWS_REGION, CLOUD_ML_REGION } = startingEnv;
  const [own, state] = [named || join(homedir(), '.claude'), join(named || homedir(), '.claude.json')];
  await mkdir(own, { recursive: true });
  // Only what exists can be made read-only.
  await writeFile(join(own, 'settings.json'), '{}\n', { flag: 'wx' }).catch(
    (error) => codeOf(error) === 'EEXIST' || Promise.reject(error),
  );
  const { permissions, sandbox, ...settings } = settingsIn(join(own, 'settings.json'), JSON.parse);
  const usesCloud = /CLAUDE_CODE_USE_(BEDROCK|VERTEX|FOUNDRY)/.test(
    `${JSON.stringify(settings)} ${Object.keys(startingEnv)}`,
  );
  const cloudHosts = [
    `bedrock-runtime.${AWS_REGION}.amazonaws.com`,
    `${CLOUD_ML_REGION}-aiplatform.googleapis.com`,
    'oauth2.googleapis.com',
  ];
  const { confined, secrets } = await belongings({
    folders: [own],
    instructions: [state, ...INSTRUCTIONS.map((name) => join(own, name)), ...(usesCloud ? cloudLogins() : [])],
    variables: new RegExp(
      `^(ANTHROPIC|CLAUDE|DISABLE|MCP|BASH_(DEFAULT|MAX)|MAX|API_TIMEOUT|USE_BUILTIN${usesCloud ? '|AWS|AZURE|GOOGLE|GCLOUD|CLOUD_ML|VERTEX' : ''})_`,
    ),
    settings: [settings, settingsIn(state, JSON.parse).mcpServers],
    hosts: [...HOSTS, ...(usesCloud ? cloudHosts : [])],
  });
  return withTempFolder('claude', async (folder) => {
    const users = (usersFile && (await readFile(usersFile, 'utf8').catch(orMissing))) || '';
    const unset = secrets.flatMap((name) => (/^\w+$/.test(name) ? `unset ${name}` : []));
    // Claude Code sources this before each command.
    await writeFile(join(folder, 'env.sh'), [users, ...unset, ':'].join('\n'));
    return work({ ...confined, skipsSeatbelt: true, env: { CLAUDE_ENV_FILE: join(folder, 'env.sh') } }, secrets);
  });
}

/** No setting of its sandbox on macOS lifts these. */
export const SEATBELT_LIMITS = say.agent.claudeSandboxLimits;

/** For macOS, where sandboxes don't nest and its login is in the keychain. Commands may reach any host, as a project's installs need to. */
export async function seatbeltSettings(secrets: string[], tool?: ToolAccess) {
  const temp = [`/tmp/claude-${process.getuid?.()}`, '/tmp/claude'].flatMap((path) => [path, `/private${path}`]);
  const sockets = [...temp, await realpath(tmpdir()), ...(tool ? [tool.env.ZEUS_TOOL_SOCKETS] : [])];
  return {
    enabled: true,
    failIfUnavailable: true,
    allowUnsandboxedCommands: false,
    // Go checks certificates through a service of the system's.
    enableWeakerNetworkIsolation: true,
    filesystem: {
      allowWrite: await writableFolders(),
      denyRead: [...credentialPaths().filter((path) => !path.endsWith('/.claude')), ...ownSecrets()],
    },
    // tsx opens a socket in the temp folder. Those of Docker and the SSH agent lie elsewhere.
    network: { allowedDomains: ['*'], allowLocalBinding: true, allowUnixSockets: sockets },
    credentials: { envVars: secrets.map((name) => ({ name, mode: 'deny' })) },
  };
}
