import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

const require = createRequire(import.meta.url);
const MANIFEST = require.resolve('zeus-orchestrator/package.json');

/** Where Zeus is installed. Compiled code runs from `dist/`; prompts, migrations and templates stay beside it. */
export const PACKAGE_ROOT = dirname(MANIFEST);

export const VERSION: string = require(MANIFEST).version;

/** The built program of a file named `<name>-process.ts`, which Zeus starts as a process of its own. */
export const ownProgram = (name: string) => join(PACKAGE_ROOT, 'dist/programs', `${name}-process.js`);

/** The environment as the user gave it, whatever a library sets later. */
export const startingEnv: Readonly<NodeJS.Dict<string>> = { ...process.env };

export const dataFolder = () => resolve(startingEnv.ZEUS_HOME || join(homedir(), '.zeus'));

/** Held by the process that has the data folder's server. */
export const ownerLock = (home: string) => join(home, 'owner.lock');

/** In the data folder. It has the environment and the log of the server that a service manager keeps running. */
export const SERVICE_FOLDER = 'service';
