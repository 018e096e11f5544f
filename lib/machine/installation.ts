import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';

const above = resolve(import.meta.dirname, '../..');

/** Where Zeus is installed. Compiled code runs from `dist/`; prompts, migrations and templates stay beside it. */
export const PACKAGE_ROOT = basename(above) === 'dist' ? dirname(above) : above;

/** The environment as the user gave it, before Next adds `NODE_ENV` and its own variables to the process. */
export const startingEnv: Readonly<NodeJS.Dict<string>> = { ...process.env };

export const dataFolder = () => resolve(startingEnv.ZEUS_HOME || join(homedir(), '.zeus'));

/** Held by the process that has the data folder's server. */
export const ownerLock = (home: string) => join(home, 'owner.lock');

/** In the data folder. It has the environment and the log of the server that a service manager keeps running. */
export const SERVICE_FOLDER = 'service';
