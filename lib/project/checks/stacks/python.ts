// Python projects, in a virtual environment of their own, with the server of FastAPI, Django or Flask.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { say } from '../../../core/messages/index.ts';
import { quoted } from '../../../system/processes/quoted.ts';
import { PYTHON_READERS } from '../diagnostics/python.ts';
import { listed } from '../results/cases.ts';
import { dependenciesOf, readPyproject } from './python-install.ts';
import { filesEndingIn, filesIn, sourcesOf } from './source-files.ts';
import { type Part, portOr, rangesIn, type StackModule, textIn, type Wants } from './stack.ts';

const TEST_MODULE = /(^|\/)(test_[^/]*|[^/]*_test|tests)\.py$/;
const PORT = portOr(8000);
const NO_WANTS = { packages: [], extras: [], groups: [] };

/** The arguments to Python that start the first app to be found. */
async function serverIn(dir: string, files: string[]): Promise<string | undefined> {
  if (files.includes('manage.py')) return `manage.py runserver --noreload ${PORT}`;
  for await (const { path, text } of sourcesOf(dir, files)) {
    const [, name, framework] = /^(\w+)(?: ?: ?[\w.]+)? ?= ?(?:\w+\.)?(FastAPI|Flask)\(/m.exec(text) ?? [];
    const [, factory, made] = /^def (\w+)\((?:.*\n(?=\s))+? +\w+ ?= ?(?:\w+\.)?(FastAPI|Flask)\(/m.exec(text) ?? [];
    if (!framework && !made) continue;
    if ((framework ?? made) === 'Flask')
      return `-m flask --app ${quoted(`${path}:${name ?? factory}`)} run --port ${PORT}`;
    const module = path.replace(/^src\/|(\/__init__)?\.py$/g, '').replaceAll('/', '.');
    const flags = `${path.startsWith('src/') ? ' --app-dir src' : ''}${name ? '' : ' --factory'}`;
    return `-m uvicorn ${quoted(`${module}:${name ?? factory}`)}${flags} --port ${PORT}`;
  }
}

async function detect(dir: string, _top: string, wants: Wants = NO_WANTS): Promise<Part | null> {
  const manifests = await filesIn(
    dir,
    'requirements{,-dev,_dev,-local,_local,-test,_test,-tests}.txt',
    '{dev,test}-requirements.txt',
    '{pyproject.toml,setup.py,manage.py}',
  );
  const isBare =
    manifests.length + wants.packages.length === 0 && (await filesIn(dir, 'test_*.py', 'tests/test_*.py')).length === 0;
  const files = isBare ? [] : await filesEndingIn(dir, '.py');
  if (files.length === 0) return null;
  const pyproject = await readPyproject(dir);
  const { install, names, members } = await dependenciesOf(dir, manifests, pyproject, wants);
  const uses = (pattern: RegExp) => [...names].some((name) => pattern.test(name));
  const mypyNamesFiles = 'files' in Object(pyproject.tool.mypy) || /^files *=/m.test(await textIn(dir, 'mypy.ini'));

  const python = install ? '.venv/bin/python' : 'python3';
  const check = (name: string, args: string, tool = '') => {
    const definition = JSON.stringify(pyproject.tool[tool]) ?? '';
    return {
      name,
      command: `${python} ${args}`,
      definition,
      provesLittle: name !== 'test',
      runsTests: name === 'test',
    };
  };

  const isDjango = files.includes('manage.py');
  const tests = files.filter((path) => TEST_MODULE.test(path));
  const inPackage = tests.some((path) => !path.startsWith('tests/')) || files.includes('tests/__init__.py');
  const runner = isDjango ? 'manage.py test' : `-m unittest${inPackage ? '' : ' discover -s tests'}`;
  const server = await serverIn(
    dir,
    files.filter((path) => !TEST_MODULE.test(path)),
  );
  const migrate = isDjango ? 'manage.py migrate' : existsSync(join(dir, 'alembic.ini')) && '-m alembic upgrade head';
  return {
    install,
    build: null,
    checks: [
      names.has('mypy')
        ? check('typecheck', mypyNamesFiles ? '-m mypy' : '-m mypy .', 'mypy')
        : check('compile', "-m compileall -q -x '/\\.|node_modules' ."),
      ...(names.has('ruff') ? [check('lint', '-m ruff check .', 'ruff')] : []),
      ...(isDjango ? [check('django', 'manage.py check')] : []),
      ...(tests.length > 0 ? [check('test', uses(/^pytest(-|$)/) ? '-m pytest' : runner, 'pytest')] : []),
    ],
    migrate: migrate ? `${python} ${migrate}` : undefined,
    start: server ? `${python} ${server}` : null,
    role: 'backend',
    needsPostgres: uses(/^(psycopg|asyncpg|pg8000)/),
    members,
    provides: (name) => names.has(name),
  };
}

const asRange = (specifier: string) =>
  specifier
    .replace(/!=[^,]*/g, '')
    .replace(/~= *(\d+\.\d+)(?!\.)/, '^$1')
    .replace(/~=/, '~')
    .replace(/==|,/g, ' ');

/** A test's description, if it has one, stands on a second line. What it logs comes before its result. */
const unittest = listed(
  /^(?<id>\w+ \([\w.]+\))(?:\n.*?)? \.\.\. (?:.*\n(?!\w+ \([\w.]+\)))*?(?<word>ok|FAIL|ERROR|skipped .*|expected failure)$/gm,
  /^ok/,
  /skipped|expected/,
);

const OF_UNITTEST = /-m unittest\b|\b(manage\.py|django(-admin)?) test\b/;

/** Python loads this at its start. The tests' own processes don't get it, and the file that it hides is still run. */
const HOOK = `import os, sys
from importlib import machinery, util

FOLDER = os.path.dirname(__file__)
sys.path[:] = [path for path in sys.path if path != FOLDER]
hidden = machinery.PathFinder.find_spec("sitecustomize")
if hidden:
    hidden.loader.exec_module(util.module_from_spec(hidden))

if {"-m", "unittest", "test"} & set(getattr(sys, "argv", [])):
    from unittest import TextTestRunner

    def run_by_name(runner, tests, run=TextTestRunner.run):
        TextTestRunner.run = run
        paths = os.environ.get("PYTHONPATH", "").split(os.pathsep)
        os.environ["PYTHONPATH"] = os.pathsep.join(path for path in paths if path != FOLDER)
        runner.verbosity = 2
        return run(runner, tests)

    TextTestRunner.run = run_by_name
`;

/** A command line can be told to name its tests, and a Makefile's recipe can't. */
function reporting(command: string, folder: string, definition: string): string {
  if (OF_UNITTEST.test(command))
    return command
      .replace(/-m unittest( discover)?/, '$& -v')
      .replace(/\b(manage\.py|django(-admin)?) test\b/, '$& -v 2');
  return OF_UNITTEST.test(definition)
    ? `export PYTHONPATH=${quoted(folder)}"\${PYTHONPATH:+:$PYTHONPATH}"; ${command}`
    : command;
}

export const python: StackModule = {
  toolchains: [
    {
      programs: ['python3'],
      probe: ['-c', 'import ensurepip, venv'],
      hint: say.install.python,
      namedBy: ['Python', 'FastAPI', 'Django', 'Flask'],
      usedBy: /^python3 -m venv /,
    },
    { programs: ['uv'], hint: say.install.uv, namedBy: [], usedBy: /^uv / },
    {
      programs: ['poetry'],
      hint: say.install.poetry,
      namedBy: [],
      usedBy: /^poetry /,
    },
  ],
  detect,
  tests: TEST_MODULE,
  settings: /(^|\/)(conftest\.py|pytest\.(ini|toml)|\.?mypy\.ini|\.?ruff\.toml|setup\.cfg|tox\.ini)$/,
  identify: ['python3', '-c', 'import sys; print(sys.version, sys.base_prefix)'],
  ranges: (dir) =>
    rangesIn(
      dir,
      // uv fetches the Python that a project asks for.
      existsSync(join(dir, 'uv.lock')) ? [] : [['pyproject.toml', /^requires-python *= *["']([^"']+)/m, asRange]],
    ),
  runner: /\b(pytest|unittest|tox|nox|manage\.py test)\b/,
  manifests: /(^|\/)(pyproject\.toml|setup\.py|[^/]*requirements[^/]*\.txt|(uv|poetry)\.lock)$/,
  holdsTests: TEST_MODULE,
  caches: [{ of: /\bmypy\b/, variable: 'MYPY_CACHE_DIR', reads: ['*.py', '*.pyi'] }],
  reporting,
  reportingFiles: { 'sitecustomize.py': HOOK },
  cases: [unittest],
  readers: PYTHON_READERS,
};
