// Which of a set of files import which, read from the code on disk: JavaScript, TypeScript and Python.
import { readFile, stat } from 'node:fs/promises';
import { join, posix, relative } from 'node:path';
import { createPathsMatcher, getTsconfig } from 'get-tsconfig';
import { groupBy } from '../../../core/rules/group-by.ts';
import { readPackage, workspaceOf } from '../../../project/checks/packages.ts';

const MAX_SOURCE_BYTES = 1024 * 1024;
const SCRIPT = /\.([cm]?[jt]sx?|vue|svelte|astro)$/;
const ENDINGS = ['', '.ts', '.tsx', '.js', '.jsx', '.mts', '.mjs', '.cts', '.cjs', '.d.ts', '.json'];
/** Strings are matched too, so that what looks like a comment inside one is kept. */
const COMMENT_OR_STRING = /(["'])(?:\\.|(?!\1)[^\\\n])*\1|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;
const IMPORT = /\b(?<exports>export\b[^;'"()=]{0,2000}?)?\b(?:from|import|require)\s*\(?\s*["'](?<name>[^"'\n]+)["']/g;
const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+(?<from>[\w.]+)[ \t]+)?import[ \t]+\(?(?<names>[\w., \t]+)/gm;

interface Import {
  paths: string[];
  /** As in `export * from`: whoever imports the file imports these too. */
  passedOn: boolean;
}

const asScript = (path: string) =>
  [path, path.replace(/\.[cm]?jsx?$/, ''), `${path}/index`].flatMap((stem) => ENDINGS.map((ending) => stem + ending));

function pythonImports(file: string, source: string): string[][] {
  const folders = posix.dirname(file).split('/');
  return [...source.matchAll(PYTHON_IMPORT)].flatMap(({ groups: { from = '', names = '' } = {} }) => {
    const dots = /^\.*/.exec(from)?.[0].length ?? 0;
    const above = (levels: number) => posix.join(...folders, ...Array(levels).fill('..'));
    const roots = dots > 0 ? [above(dots - 1)] : [...Array(folders.length + 1).keys()].map(above);
    return names.split(',').map((name) => {
      const modules = [`${from}.${name.trim().split(' ')[0]}`, from].map((one) => one.replaceAll('.', '/'));
      const stems = modules.flatMap((module) => roots.map((root) => posix.join(root, module)));
      return stems.flatMap((stem) => [`${stem}.py`, `${stem}/__init__.py`]);
    });
  });
}

/** What a bare name can stand for: a `paths` alias of the nearest tsconfig.json. */
function aliases(dir: string) {
  const [files, byFolder] = [new Map(), new Map<string, ReturnType<typeof createPathsMatcher>>()];
  return (file: string, name: string): string[] => {
    const folder = join(dir, posix.dirname(file));
    if (!byFolder.has(folder)) {
      try {
        const config = getTsconfig(folder, 'tsconfig.json', files) ?? getTsconfig(folder, 'jsconfig.json', files);
        byFolder.set(folder, config && createPathsMatcher(config));
      } catch {
        // As when it extends a package that is not installed. Relative imports still count.
        byFolder.set(folder, null);
      }
    }
    return (byFolder.get(folder)?.(name) ?? []).map((path) => relative(dir, path));
  };
}

/** For each workspace package's name, those of the files that are its code. */
async function filesByPackage(dir: string, files: string[]): Promise<Map<string, string[]>> {
  const workspace = await readPackage(dir)
    .then((own) => own && workspaceOf(own, dir))
    .catch(() => null);
  const members = (workspace?.members ?? []).map((member) => ({ ...member, folder: `${relative(dir, member.dir)}/` }));
  const code = files.filter((file) => SCRIPT.test(file) && !/\.(test|spec)\./.test(file));
  return groupBy(code, (file) => members.findLast(({ folder }) => file.startsWith(folder))?.manifest.name ?? '');
}

/** `existing` are the project's files; `files` are those in question, which need not exist yet. */
export async function importsAmong(
  dir: string,
  existing: Set<string>,
  files: string[],
): Promise<Map<string, string[]>> {
  const [wanted, aliasesOf, packages] = [new Set(files), aliases(dir), await filesByPackage(dir, files)];
  const first = (candidates: string[]) => candidates.find((path) => wanted.has(path) || existing.has(path));
  const cache = new Map<string, Import[]>();

  async function importsOf(file: string): Promise<Import[]> {
    if (!existing.has(file) || !(SCRIPT.test(file) || file.endsWith('.py'))) return [];
    const found = await stat(join(dir, file)).catch(() => null);
    if (!found?.isFile() || found.size > MAX_SOURCE_BYTES) return [];
    const source = await readFile(join(dir, file), 'utf8');
    if (file.endsWith('.py')) {
      const paths = pythonImports(file, source).flatMap((candidates) => first(candidates) ?? []);
      return [{ paths, passedOn: file.endsWith('__init__.py') }];
    }
    const code = source.replace(COMMENT_OR_STRING, (match, quote) => (quote ? match : ''));
    return [...code.matchAll(IMPORT)].map(({ groups: { exports, name = '' } = {} }) => {
      const stems = name.startsWith('.') ? [posix.join(posix.dirname(file), name, '.')] : aliasesOf(file, name);
      const path = first(stems.flatMap(asScript));
      const paths = path ? [path] : (packages.get(/^(@[^/]+\/)?[^/]+/.exec(name)?.[0] ?? name) ?? []);
      return { paths, passedOn: exports !== undefined };
    });
  }

  const result = new Map<string, string[]>();
  for (const file of wanted) {
    const reached = new Set([file]);
    for (const path of reached) {
      const imports = cache.get(path) ?? (await importsOf(path));
      cache.set(path, imports);
      for (const { paths, passedOn } of imports)
        if (path === file || passedOn) for (const next of paths) reached.add(next);
    }
    result.set(
      file,
      [...reached].filter((path) => path !== file && wanted.has(path)),
    );
  }
  return result;
}
