// Checks that imports follow the order of folders in docs/architecture.md.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';

const table = readFileSync('docs/architecture.md', 'utf8').split('\n## Folders\n')[1].split('\n## ')[0];
const rows = [...table.matchAll(/^\| (`[^|]+)\|/gm)].map(([, cell]) => cell.match(/[\w/]+\//g));
const folders = rows.flatMap((row, layer) => row.map((path) => ({ path, layer })));
const folderOf = (file) => folders.findLast(({ path }) => file.startsWith(path));

function problemsIn(file) {
  const own = folderOf(file);
  if (!own) return [`${file} is in no folder of the table.`];
  const imports = readFileSync(file, 'utf8').matchAll(/(?:from |import\(\s*|import )'(\.[^']+)'/g);
  return [...imports].flatMap(([, path]) => {
    const other = folderOf(join(dirname(file), path));
    return other && other !== own && other.layer <= own.layer ? `${file} imports ${path}, which is not below it.` : [];
  });
}

const ignore = ['**/*.test.ts', '**/generated/**', '**/starter/template/**'];
const problems = globSync('{app,bench,cli,components,lib,workers}/**/*.{ts,tsx}', { ignore }).flatMap(problemsIn);
for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
