// npm runs this after it has installed the dependencies, and before it packs or links Zeus.
import { ensureBuilt, ensureInstalled } from './steps.js';

// A global install of a folder only links it, and installs nothing in it.
const justInstalled = ['ci', 'install'].includes(process.env.npm_command ?? '') && !process.env.npm_config_global;
ensureInstalled(justInstalled ? () => true : undefined);
ensureBuilt();
