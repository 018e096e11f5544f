// npm runs this after it has installed the dependencies, and before it packs or links Zeus.
import { ensureBuilt, ensureInstalled } from './steps.js';

const { npm_command: command = '', npm_config_global: isGlobal, _PACOTE_NO_PREPARE_: gitUrl } = process.env;

// npm hands `--global` on to the install in its temporary clone, which then replaces the real one with a link to itself.
if (isGlobal && gitUrl) {
  console.error(
    `npm can't install a git URL globally if it has to be built. Run "npm pack" on the URL, and install that file.`,
  );
  process.exit(1);
}

// A global install of a folder only links it, and installs nothing in it.
const justInstalled = ['ci', 'install'].includes(command) && !isGlobal;
ensureInstalled(justInstalled ? () => true : undefined);
ensureBuilt();
