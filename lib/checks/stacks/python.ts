// Python projects, in a virtual environment of their own, with the server of FastAPI, Django or Flask.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { glob } from 'tinyglobby';
import { z } from 'zod';
import { say } from '../../messages/index.ts';
import { blocks, matching, NO_VALUES, type Reader } from '../diagnostics/reading.ts';
import { readAs } from '../packages.ts';
import {
  digestOf,
  filesIn,
  type Install,
  type Part,
  portOr,
  quoted,
  type StackModule,
  sourcesOf,
  textIn,
} from './stack.ts';

const TEST_MODULE = /(^|\/)(test_[^/]*|[^/]*_test|tests)\.py$/;
const PORT = portOr(8000);
const FOR_DEVELOPMENT = /^(dev|tests?|testing|lint)$/;
const LOCKS = {
  'uv.lock': 'uv sync --locked --all-extras',
  'poetry.lock': 'POETRY_VIRTUALENVS_IN_PROJECT=1 poetry install',
};

const groups = z.record(z.string(), z.array(z.unknown())).default({});
const pyprojectSchema = z.object({
  project: z.object({ dependencies: z.array(z.string()).default([]), 'optional-dependencies': groups }).prefault({}),
  'dependency-groups': groups,
  'build-system': z.unknown().optional(),
  tool: z.record(z.string(), z.unknown()).default({}),
});
type Pyproject = z.infer<typeof pyprojectSchema>;

/** What pip is to install: the requirement files, else what `pyproject.toml` lists. */
function pipArguments(dir: string, requirements: string[], pyproject: Pyproject): string[] {
  if (requirements.length > 0) return requirements.flatMap((file) => ['-r', file]);
  const { project, 'dependency-groups': named, 'build-system': isPackage } = pyproject;
  const extra = [project['optional-dependencies'], named]
    .flatMap((all) => Object.entries(all))
    .flatMap(([name, list]) => (FOR_DEVELOPMENT.test(name) ? list.filter((entry) => typeof entry === 'string') : []));
  return [...(isPackage || existsSync(join(dir, 'setup.py')) ? ['-e', '.'] : project.dependencies), ...extra];
}

function installOf(dir: string, pip: string[], fingerprint: string): Install | null {
  const locked = Object.entries(LOCKS).find(([lock]) => existsSync(join(dir, lock)))?.[1];
  if (!locked && pip.length === 0) return null;
  const listing = { cwd: dir, onlyDirectories: true, expandDirectories: false, dot: true };
  return {
    command: locked ?? `python3 -m venv .venv && .venv/bin/pip install -q ${pip.map(quoted).join(' ')}`,
    fingerprint,
    modules: [join(dir, '.venv')],
    state: async () => digestOf(...(await glob('.venv/lib/*/site-packages/*.dist-info', listing)).sort()),
    refresh: null,
  };
}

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

async function detect(dir: string): Promise<Part | null> {
  const manifests = await filesIn(dir, 'requirements{,-dev,_dev,-test}.txt', '{pyproject.toml,setup.py,manage.py}');
  const isBare = manifests.length === 0 && (await filesIn(dir, '{,tests/}test_*.py')).length === 0;
  const files = isBare ? [] : await filesIn(dir, '**/*.py');
  if (files.length === 0) return null;
  const pyproject =
    (await readAs(dir, 'pyproject.toml', (text) => pyprojectSchema.parse(parseToml(text)))) ??
    pyprojectSchema.parse({});
  const needs = (await Promise.all([...manifests, ...Object.keys(LOCKS)].map((name) => textIn(dir, name)))).join('\n');
  const uses = (name: string) => new RegExp(`^[^#\\[\\n]*(^|["'])${name}|[\\[,] ?["']${name}`, 'im').test(needs);
  const requirements = manifests.filter((name) => name.endsWith('.txt'));
  const install = installOf(dir, pipArguments(dir, requirements, pyproject), digestOf(needs));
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
      uses('mypy\\b')
        ? check('typecheck', '-m mypy .', 'mypy')
        : check('compile', "-m compileall -q -x '/\\.|node_modules' ."),
      ...(uses('ruff\\b') ? [check('lint', '-m ruff check .', 'ruff')] : []),
      ...(isDjango ? [check('django', 'manage.py check')] : []),
      ...(tests.length > 0 ? [check('test', uses('pytest') ? '-m pytest' : runner, 'pytest')] : []),
    ],
    migrate: migrate ? `${python} ${migrate}` : undefined,
    start: server ? `${python} ${server}` : null,
    role: 'backend',
    needsPostgres: uses('(psycopg|asyncpg|pg8000)'),
  };
}

const mypy = matching(/^(?<file>\S.{0,500}?\.pyi?):(?<line>\d+)(?::\d+)?: error: (?<message>.*)/gm);
const compileall = matching(
  /^\*\*\* Error compiling .*\n +File "(?<file>.*)", line (?<line>\d+)\n(?: .*\n)*(?<message>.*)/gm,
);

/** Python's habit is `actual == expected`. A module that can't be collected is an error in the build, not a test. */
const pytest: Reader = (output) =>
  blocks(output, /^_+ (?!_ )(.*) _+$/gm).map(({ name, body }) => {
    const places = [...body.matchAll(/^(\S.*?\.py):(\d+): /gm)];
    const [, file = null, line] = places.findLast(([, path = '']) => !/site-packages|lib\/python/.test(path)) ?? [];
    const errors = [...body.matchAll(/^E {3} *(\S.*)/gm)].map(([, text = '']) => text);
    const message = errors.find((text) => /^(assert |[\w.]+(Error|Exception)\b)/.test(text)) ?? errors[0] ?? '';
    const [, actual, expected] = /assert (.*) == (.*)/.exec(message) ?? [];
    return {
      test: name.startsWith('ERROR collecting') ? null : name,
      message,
      file,
      line: line ? Number(line) : null,
      ...(expected && actual ? { expected, actual } : NO_VALUES),
    };
  });

/** Django's runner prints the same. */
const unittest: Reader = (output) =>
  blocks(output, /^={70}\n(?:FAIL|ERROR): (.*)$/gm).map(({ name, body }) => {
    const frames = [...body.matchAll(/^ {2}File "(.*)", line (\d+)/gm)];
    const [, file = null, line] = frames.findLast(([, path = '']) => !/site-packages|lib\/python/.test(path)) ?? [];
    const message = /^[\w.]+(?:Error|Exception)\b.*/m.exec(body)?.[0] ?? '';
    const [, actual, expected] = /^AssertionError: (?:\w+ differ: )?(.*) != (.*)/.exec(message) ?? [];
    const values = expected && actual ? { expected, actual } : NO_VALUES;
    return { test: name, message, file, line: line ? Number(line) : null, ...values };
  });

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
      usedBy: /^(\S+ )?poetry /,
    },
  ],
  detect,
  tests: TEST_MODULE,
  settings: /(^|\/)(conftest\.py|pytest\.(ini|toml)|\.?mypy\.ini|\.?ruff\.toml|setup\.cfg|tox\.ini)$/,
  readers: [mypy, compileall, pytest, unittest],
};
