// Joins Zeus's programs and the packages that they use into a few files. Node loads those in a fraction of the time, and
// an install need not download the packages. Only `dependencies` stay apart: they have native code, or files that are
// read by their paths.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { build } from 'vite';
import { ROOT } from './steps.js';

const { dependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const programs = globSync(['cli/main.js', 'lib/**/*-process.js'], { cwd: join(ROOT, 'dist'), absolute: true });

await build({
  root: ROOT,
  configFile: false,
  logLevel: 'error',
  ssr: { noExternal: true, external: Object.keys(dependencies), resolve: { conditions: ['node'] } },
  build: {
    ssr: true,
    outDir: 'dist/programs',
    license: { fileName: 'LICENSES.md' },
    rolldownOptions: {
      input: {
        ...Object.fromEntries(programs.map((path) => [basename(path, '.js'), path])),
        continuation: join(ROOT, 'dist/lib/core/rules/continuation/index.js'),
      },
      output: { comments: false },
    },
  },
});
