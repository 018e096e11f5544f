import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { tempDir, writeFiles } from '../../../../e2e/support/sandbox.ts';
import { stackIn } from '../checks.ts';

const CI = '.github/workflows/ci.yml';
const stackOf = (files, config = {}) =>
  stackIn(writeFiles(tempDir(), files), { subfolder: '', config, builds: false, isGuest: true });
const found = async (files, config?) =>
  (await stackOf(files, config)).checks.map(({ command, source }) => `${command} < ${source}`);
const commands = async (files) => (await stackOf(files)).checks.map(({ command }) => command);
const workflow = (steps, job = {}, on: unknown = ['push', 'pull_request']) =>
  stringify({
    on,
    jobs: {
      test: {
        'runs-on': 'ubuntu-latest',
        ...job,
        steps: steps.map((run) => (typeof run === 'string' ? { run } : run)),
      },
    },
  });

const PYTHON = {
  'pyproject.toml': '[project]\nname = "a"\n[dependency-groups]\ndev = ["pytest", "mypy"]\n',
  'a.py': '',
  'tests/test_a.py': '',
};
const SOURCES = {
  [CI]: workflow(['pip install -e .', 'pytest --from-ci']),
  'AGENTS.md': 'Run `pytest --from-agents` before you commit.\n',
  'CLAUDE.md': '```sh\n$ pytest --from-claude  # all of them\n```\n',
  Makefile: '.PHONY: test\ntest:\n\tpytest\n',
  'tox.ini': '[tox]\nenvlist = py311\n\n[testenv]\ndeps = pytest\ncommands =\n    pytest --from-tox {posargs}\n',
  '.pre-commit-config.yaml': stringify({
    repos: [{ repo: 'local', hooks: [{ entry: 'pytest --from-hook', language: 'system', pass_filenames: false }] }],
  }),
};

describe.each([
  ['as they are', (text) => text],
  ['with CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['with CR', (text) => text.replaceAll('\n', '\r')],
  ['with a BOM', (text) => `\ufeff${text}`],
])('with the files %s', (_name, saved) => {
  test.each([
    [0, `.venv/bin/pytest --from-ci < ${CI}`],
    [1, '.venv/bin/pytest --from-agents < AGENTS.md'],
    [2, '.venv/bin/pytest --from-claude < CLAUDE.md'],
    [3, 'make test < Makefile'],
    [4, '.venv/bin/pytest --from-tox < tox.ini'],
    [5, '.venv/bin/pytest --from-hook < .pre-commit-config.yaml'],
  ])('the first source that speaks decides, and mypy is not guessed: %#', async (from, check) => {
    const files = Object.entries(SOURCES)
      .slice(from)
      .map(([path, text]) => [path, saved(text)]);
    expect(await found({ ...PYTHON, ...Object.fromEntries(files) })).toEqual([check]);
  });
});

test('the config comes before all of them, and the stack after', async () => {
  expect(await found({ ...PYTHON, ...SOURCES }, { check: ['./mine'] })).toEqual(['./mine < zeus.config.json']);
  expect(await found(PYTHON)).toEqual(['.venv/bin/python -m mypy . < stack', '.venv/bin/python -m pytest < stack']);
});

test('where CI only lints, the tests come from the next source that has some', async () => {
  expect(await found({ ...PYTHON, [CI]: workflow(['ruff check .']), Makefile: SOURCES.Makefile })).toEqual([
    `.venv/bin/ruff check . < ${CI}`,
    'make test < Makefile',
  ]);
});

test("a justfile's recipe is a check where just is installed, and is named as missing where it is not", async () => {
  const { checks, skipped } = await stackOf({ justfile: 'test *args:\n  cargo test {{args}}\n' });
  expect([...checks, ...skipped]).toMatchObject([{ command: 'just test', source: 'justfile' }]);
});

test('a script is a check by what it runs, although a part of its name is that of something else', async () => {
  const scripts = { 'test:upload': 'jest upload', 'test:prefix': 'jest prefix', 'lint:fix': 'eslint --fix .' };
  const steps = Object.keys(scripts).map((name) => `npm run ${name}`);
  expect(await commands({ 'package.json': { scripts }, [CI]: workflow(steps) })).toEqual(steps.slice(0, 2));
});

test('no step that publishes or deploys is run, however deep it lies', async () => {
  const scripts = { test: 'node --test && npm run ship', ship: 'npm publish', check: 'vercel --prod' };
  const { checks, skipped } = await stackOf({
    'package.json': { scripts },
    Makefile: 'lint: upload\n\teslint .\nupload:\n\ttwine upload dist/*\n',
    [CI]: workflow(['npm test', 'npm run check', 'make lint', 'npm publish', './unknown.sh']),
    '.github/workflows/release.yml': workflow(['cargo test'], {}, { push: { tags: ['v*'] } }),
  });
  expect(checks.map(({ command }) => command)).toEqual(["npm exec -c 'node --test'"]);
  expect(skipped.map(({ command, why }) => [command, why])).toEqual(
    ['npm run check', 'make lint', 'npm publish'].map((command) => [command, 'outside']),
  );
});

test('a step keeps its folder and its variables, a matrix of scripts is spread, and other systems are left out', async () => {
  const steps = [
    { run: `npm run \${{ matrix.script }}`, 'working-directory': 'web', env: { TZ: 'UTC' } },
    { run: 'npm run test:windows', 'working-directory': 'web', if: "runner.os == 'Windows'" },
  ];
  expect(
    await commands({
      'web/package.json': { scripts: { lint: 'eslint .', test: 'node --test', 'test:windows': 'node --test' } },
      [CI]: workflow(steps, { strategy: { matrix: { script: ['lint', 'test'] } } }),
    }),
  ).toEqual(['cd web && TZ=UTC npm run lint', 'cd web && TZ=UTC npm run test']);
});

test("GitLab's jobs count, but not the manual ones", async () => {
  const jobs = { unit: { script: ['go test ./...'] }, slow: { when: 'manual', script: 'go test -tags slow ./...' } };
  expect(await found({ 'go.mod': 'module a', '.gitlab-ci.yml': stringify(jobs) })).toEqual([
    'go test ./... < .gitlab-ci.yml',
  ]);
});

test('notes give no check that they forbid or show as an example', async () => {
  const notes =
    'Never run `cargo test --all-features`.\n- One test: `cargo test <name>`\n* All: `cargo test --workspace`';
  expect(await commands({ 'Cargo.toml': '[package]', 'agents.md': notes })).toEqual(['cargo test --workspace']);
});

test.each([
  ['karma start', 'karma start --single-run'],
  ['ng test', 'ng test --watch=false'],
  ['jest --watchAll', 'jest'],
  ['vitest watch', 'vitest run'],
  ['mocha -w test', 'mocha test'],
])('the script %s does not start in watch mode', async (script, once) => {
  const [check] = await commands({ 'package.json': { scripts: { test: script } } });
  expect(check.replaceAll("'", '')).toBe(`npm exec -c ${once}`);
});

test.each([
  { 'requirements.txt': 'mypy-extensions==1.0\nmypy_extensions\n' },
  {
    'pyproject.toml': '[project]\nname = "a"\n',
    'uv.lock': 'requires-dist = [{ name = "mypy", marker = "extra == \'x\'" }]',
  },
])('mypy is not taken for installed by %j', async (files) => {
  expect((await commands({ 'a.py': '', ...files })).map((command) => command.split(' ')[2])).toEqual(['compileall']);
});

const COVERED = 'pytest --cov=a --cov-report xml:coverage.xml --junitxml=out.xml';

test.each([
  ['only in their reports', [COVERED, 'pytest -v'], {}, 1],
  ['in a demand for coverage', ['pytest --cov --cov-fail-under=90', 'pytest -v'], {}, 2],
  ['in coverage that the settings demand', [COVERED, 'pytest -v'], { '.coveragerc': '[report]\nfail_under = 90' }, 2],
  ['in their tests', [`${COVERED} tests`, 'pytest -v'], {}, 2],
  ['in a variable', [`DEBUG=1 ${COVERED}`, 'pytest -v'], {}, 2],
])('two steps that differ %s', async (_, steps, files, count) => {
  const found = await commands({ ...PYTHON, ...files, [CI]: workflow(steps) });
  expect([found.length, found.at(-1)]).toEqual([count, '.venv/bin/pytest -v']);
});

test("Go's tests run once without coverage, and again to look for races", async () => {
  const steps = ['go test -coverprofile=c.out -v ./...', 'go test ./...', 'go test -race ./...'];
  expect(await commands({ 'go.mod': 'module a\n', 'a_test.go': '', [CI]: workflow(steps) })).toEqual(steps.slice(1));
});
