// An import that leads nowhere fails when its file is first loaded, which no test may do. A compiler finds that in
// the other languages.

import { existsSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, extname, join, posix } from 'node:path';
import { glob } from 'tinyglobby';
import { say } from '../../core/messages/index.ts';
import { lines } from '../../core/messages/message.ts';
import { groupBy } from '../../core/rules/group-by.ts';
import type { Failure } from '../../core/rules/state/attempt.ts';
import { pathsIn, tryGit } from '../../system/git/git.ts';
import { runConfined } from '../../system/sandbox/confined.ts';
import type { TreeNode } from '../syntax/grammar.ts';
import { childrenOf, nodeKind, nodesIn, textOfField } from '../syntax/grammar.ts';
import type { ParsedFile } from '../syntax/parse.ts';
import { isInert } from '../syntax/parse.ts';
import { isManifest } from './file-kinds.ts';
import type { Change } from './proof/change.ts';
import type { CheckContext } from './run-check.ts';
import { asProjectCommand, inSandbox } from './run-check.ts';
import { textIn } from './stacks/stack.ts';

interface Import {
  file: string;
  line: number;
  name: string;
}

/** A compiler would have found it, so the author is sent back as for a compiler's error. */
const LIKE_A_COMPILER = 'build';
const SCRIPT_ENDINGS = '.js .jsx .mjs .cjs .ts .tsx .mts .cts .d.ts .json .node .vue .svelte'.split(' ');
const PACKAGE_NAME = /^(?:@[a-z\d][\w.-]*\/)?[a-z\d][\w.-]*(?=\/|$)/i;
/** An import in one of these may be meant to fail, or never to run. */
const IS_OPTIONAL = /^(try|if)_statement$/;

/** Prints those of the modules that Python can't find. Looking for a top-level one runs none of its code. */
const FIND_MODULES =
  'import importlib.util as u, sys; print(*("missing:" + m for m in sys.argv[1:] if not u.find_spec(m)))';

function importsIn({ grammar, root }: ParsedFile, file: string): Import[] {
  function namesIn(node: TreeNode): string[] {
    const kind = nodeKind(node);
    if (grammar.name === 'python') {
      if (kind === 'import_from_statement') return [textOfField(node, 'module_name')];
      return kind === 'import_statement' ? childrenOf(node).map((one) => textOfField(one, 'name') || one.text()) : [];
    }
    const isCall = kind === 'call_expression' && /^(require|import)$/.test(textOfField(node, 'function'));
    const source = isCall
      ? childrenOf(node.field('arguments') ?? node)[0]
      : /^(im|ex)port_statement$/.test(kind) && node.field('source');
    return source && nodeKind(source) === 'string' ? [source.text().slice(1, -1)] : [];
  }
  const found = nodesIn(
    root,
    (node) => namesIn(node).length > 0,
    (node) => IS_OPTIONAL.test(nodeKind(node)) || isInert(grammar, node),
  );
  return found
    .filter((node) => !isInert(grammar, node))
    .flatMap((node) => namesIn(node).map((name) => ({ file, name, line: node.range().start.line + 1 })));
}

/** From the file's own folder up to the top. */
const foldersAbove = (file: string) =>
  file
    .split('/')
    .map((_, index, all) => all.slice(0, index).join('/'))
    .reverse();

const existsAs = (stem: string, endings: string[]) => ['', ...endings].some((ending) => existsSync(stem + ending));

/** A bundler's or a compiler's settings can give a name any meaning, so one that they mention is taken to resolve. */
async function isScriptFound(top: string, { file, name }: Import): Promise<boolean> {
  const path = name.replace(/[?#].*/, '');
  if (name.startsWith('.')) return existsAs(join(top, dirname(file), path.replace(/\.[cm]?jsx?$/, '')), SCRIPT_ENDINGS);
  const wanted = !name.includes(':') && PACKAGE_NAME.exec(path)?.[0];
  if (!wanted || isBuiltin(name)) return true;
  for (const folder of foldersAbove(file).map((one) => join(top, one))) {
    if (
      ['node_modules', '', 'src'].some(
        (inner) =>
          existsAs(join(folder, inner, wanted), inner === 'node_modules' ? [] : SCRIPT_ENDINGS) &&
          (inner === 'node_modules' || !/\.[cm]js$/.test(file)),
      )
    )
      return true;
    const settings = await glob(['package.json', '[jt]sconfig*.json', '*.config.*', '.babelrc*', 'deno.json*'], {
      cwd: folder,
      dot: true,
    });
    const texts = await Promise.all(settings.map((one) => textIn(folder, one)));
    const spellings = [wanted, `${wanted}/*`, `${wanted.split('/')[0]}/*`, wanted.split('/')[0]];
    if (
      texts.some((text) =>
        spellings.some((one) => new RegExp(`["'\\s]${one?.replace(/[.*]/g, '\\$&')}["':]`).test(text)),
      )
    )
      return true;
  }
  return false;
}

/** Null for a module that is not the project's own. */
function isOwnModuleFound(top: string, { file, name }: Import): boolean | null {
  const [, dots = '', module = ''] = /^(\.*)(.*)/.exec(name) ?? [];
  const has = (folder: string, path: string) => existsAs(join(folder, path), ['.py', '.pyi', '.pyx']);
  if (dots) return has(join(top, dirname(file), '../'.repeat(dots.length - 1)), module.replaceAll('.', '/'));
  const roots = foldersAbove(file).flatMap((folder) => [join(top, folder), join(top, folder, 'src')]);
  const packages = roots.filter(
    (root) => has(root, module.split('.')[0] ?? '') && !existsSync(join(root, '__init__.py')),
  );
  return packages.length > 0 ? packages.some((root) => has(root, module.replaceAll('.', '/'))) || null : null;
}

/** Those that the project's Python lacks, that no manifest mentions, and that nothing in the project is named after. */
async function missingModules(top: string, cwd: string, imports: Import[], context: CheckContext): Promise<Import[]> {
  const topOf = ({ name }: Import) => name.split('.')[0] ?? '';
  const lacking: Import[] = [];
  const venvOf = ({ file }: Import) =>
    foldersAbove(file)
      .map((folder) => join(top, folder))
      .find((folder) => existsSync(join(folder, '.venv'))) ?? cwd;
  for (const [folder, some] of groupBy(imports, venvOf)) {
    const command = ['python3', '-c', FIND_MODULES, ...new Set(some.map(topOf))];
    const options = { ...asProjectCommand(folder), cwd: folder, timeoutMs: context.timeoutMs, signal: context.signal };
    const { output } = await inSandbox(folder, context, (sandbox) => runConfined(command, { ...options, sandbox }));
    lacking.push(...some.filter((one) => output.split(/\s/).includes(`missing:${topOf(one)}`)));
  }
  const paths = lacking.length > 0 ? await pathsIn(top, 'HEAD') : [];
  const manifests = (await Promise.all(paths.filter(isManifest).map((path) => textIn(top, path))))
    .join()
    .toLowerCase()
    .replaceAll('-', '_');
  return lacking.filter((one) => {
    const name = topOf(one);
    const isOwn = paths.some((path) => path.split('/').some((part) => part === name || part === `${name}.py`));
    return !isOwn && !new RegExp(`\\b(py|python_)?${name.toLowerCase()}\\b`).test(manifests);
  });
}

/** Of the imports that a change adds to its code. The worktree holds the work, with its dependencies installed. */
export async function unresolvedImports(
  top: string,
  cwd: string,
  { code }: Change,
  context: CheckContext,
): Promise<Import[]> {
  const [unresolved, fromOutside]: [Import[], Import[]] = [[], []];
  for (const { path, sources } of code) {
    if (!sources || sources.now.grammar.isTyped) continue;
    const known = importsIn(sources.before, path).map(({ name }) => name);
    for (const one of importsIn(sources.now, path).filter(({ name }) => !known.includes(name))) {
      const isFound = path.endsWith('.py') ? isOwnModuleFound(top, one) : await isScriptFound(top, one);
      if (!isFound) (isFound === null ? fromOutside : unresolved).push(one);
    }
  }
  const candidates = [...unresolved, ...(await missingModules(top, cwd, fromOutside, context))];
  // What git ignores is generated, and what the base imports too is found in some way that Zeus does not know.
  const isExcused = async ({ file, name }: Import) =>
    name.startsWith('.')
      ? (
          await tryGit(top, [
            'check-ignore',
            '--',
            ...['', '.js', '.ts', '.py'].map(
              (ending) =>
                posix.join(dirname(file), file.endsWith('.py') ? name.replace(/^\.+/, '').replaceAll('.', '/') : name) +
                ending,
            ),
          ])
        ).ok
      : (
          await tryGit(top, [
            'grep',
            '-q',
            '-F',
            ...[`'${name}'`, `"${name}"`, `import ${name}`, `from ${name} `].flatMap((one) => ['-e', one]),
            'HEAD^',
            '--',
            `*${extname(file)}`,
          ])
        ).ok;
  const excused = await Promise.all(candidates.map(isExcused));
  return candidates.filter((_, index) => !excused[index]);
}

export async function importFailure(...subject: Parameters<typeof unresolvedImports>): Promise<Failure | null> {
  const unresolved = await unresolvedImports(...subject);
  const [first] = unresolved;
  const detail = lines(...unresolved.map((one) => say.proof.unresolvedAt(one)));
  return first ? { kind: LIKE_A_COMPILER, summary: say.proof.unresolved(first), detail } : null;
}
