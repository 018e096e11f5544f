// Joins the command's own modules into a few files, which Node loads in a fraction of the time. Packages stay as they are.
import { join } from 'node:path';
import { build } from 'rolldown';
import { ROOT } from './steps.js';

await build({
  input: join(ROOT, 'dist/cli/main.js'),
  platform: 'node',
  external: /^[^./]/,
  logLevel: 'silent',
  // As deep in `dist` as the module that finds the package's root from its own place.
  output: { dir: join(ROOT, 'dist/cli/bundle') },
});
