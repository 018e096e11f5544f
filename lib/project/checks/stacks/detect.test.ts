import { expect, test } from 'vitest';
import { tempDir, writeFiles } from '../../../../e2e/support/sandbox.ts';
import { stackIn } from '../checks.ts';
import { namedBackendPort } from './backend-address.ts';
import { commandsOf } from './detect.ts';

async function detect(files, config = {}) {
  const stack = await stackIn(writeFiles(tempDir(), files), { subfolder: '', config, builds: true, isGuest: false });
  const starts = stack.parts.flatMap(({ start }) => start ?? []);
  return {
    ...commandsOf(stack),
    starts,
    checks: stack.checks.map(({ command }) => command),
    postgres: stack.needsPostgres,
  };
}
const on = (port) => `\${PORT:-${port}}`;
const VITE = { scripts: { dev: 'vite', build: 'vite build' }, devDependencies: { vite: '8' } };
const EXPRESS = { scripts: { start: 'node index.js', test: 'node --test' }, dependencies: { express: '5', pg: '8' } };
const GO_SERVER = 'package main\nfunc main() { http.ListenAndServe(":8080", nil) }';
const PYTHON = '.venv/bin/python';

test.for([
  ['Express with Postgres', { 'package.json': EXPRESS }, { starts: ['npm start'], postgres: true }],
  [
    'Next',
    { 'package.json': { scripts: { dev: 'next dev', build: 'next build', start: 'next start' } } },
    { build: 'npm run build', starts: ['npm start'] },
  ],
  ['Vite, whose index.html is no static site', { 'package.json': VITE, 'index.html': '' }, { starts: ['npm run dev'] }],
  ['a static site', { 'public/index.html': '' }, { install: null, starts: ['npx serve public'], checks: [] }],
  [
    'Spring Boot with Gradle',
    { 'build.gradle.kts': 'implementation("org.springframework.boot:spring-boot-starter-web")', gradlew: '' },
    {
      checks: ['gradle --no-daemon --info test'],
      starts: [`java -jar "$(ls build/libs/*.jar | grep -v plain.jar)" --server.port=${on(8080)}`],
    },
  ],
  [
    'Maven modules with a wrapper',
    {
      'pom.xml': '',
      '.mvn/wrapper/x': '',
      'core/pom.xml': '',
      'web/pom.xml': `<project>
        <dependencies><dependency><artifactId>spring-boot-starter-web</artifactId></dependency></dependencies>
        <build><plugins><plugin><artifactId>spring-boot-maven-plugin</artifactId></plugin></plugins></build>
        <!-- <packaging>war</packaging> -->
      </project>`,
    },
    { checks: ['sh ./mvnw -B -q test'], starts: [`java -jar web/target/*.jar --server.port=${on(8080)}`] },
  ],
  [
    'Django',
    { 'requirements.txt': '\ufeffDjango>=5\r\npsycopg[binary]\r\n# pytest\r\n', 'manage.py': '', 'shop/tests.py': '' },
    {
      build: `${PYTHON} manage.py migrate`,
      checks: [expect.stringContaining('compileall'), `${PYTHON} manage.py check`, `${PYTHON} manage.py test`],
      starts: [`${PYTHON} manage.py runserver --noreload ${on(8000)}`],
      postgres: true,
    },
  ],
  [
    'Flask with a factory',
    {
      'requirements.txt': 'flask',
      'shop/__init__.py': 'def create_app():\n    """Make it."""\n\n    app = Flask(__name__)\n',
    },
    { starts: [`${PYTHON} -m flask --app shop/__init__.py:create_app run --port ${on(8000)}`], postgres: false },
  ],
  [
    'FastAPI from pyproject.toml',
    {
      'pyproject.toml':
        '[project]\ndependencies = ["fastapi[standard]>=0.1"]\n[dependency-groups]\ndev = ["pytest", "ruff"]\n',
      'src/shop/main.py': 'app = FastAPI()',
      'tests/test_a.py': 'app = FastAPI()',
    },
    {
      install: "python3 -m venv .venv && .venv/bin/pip install -q 'fastapi[standard]>=0.1' pytest ruff",
      checks: [expect.stringContaining('compileall'), `${PYTHON} -m ruff check .`, `${PYTHON} -m pytest`],
      starts: [`${PYTHON} -m uvicorn shop.main:app --app-dir src --port ${on(8000)}`],
    },
  ],
  [
    'Python with uv',
    { 'pyproject.toml': '', 'uv.lock': '', 'a.py': '' },
    { install: 'uv sync --locked --all-extras', starts: [] },
  ],
  [
    'a Python library with no dependencies',
    { 'a.py': '', 'tests/test_a.py': '' },
    { install: null, checks: [expect.any(String), 'python3 -m unittest discover -s tests'] },
  ],
  [
    'a Go command',
    { 'go.mod': 'module a', 'main.go': 'package main\nfunc main() {}', 'a_test.go': '' },
    { starts: [], checks: ['go build -o /dev/null ./...', 'go vet ./...', 'go test ./...'] },
  ],
  [
    'a frontend and a backend, with the backend started first',
    { 'client/package.json': VITE, 'server/package.json': EXPRESS, 'docs/package.json': VITE },
    {
      checks: ['cd client && npm run build', 'cd server && npm run test'],
      start: "(trap 'kill 0' EXIT; (cd server && npm start) & (cd client && npm run dev))",
    },
  ],
  [
    'the same as a workspace, installed once',
    { 'package.json': { workspaces: ['apps/*'] }, 'apps/web/package.json': VITE, 'apps/api/package.json': EXPRESS },
    {
      install: 'npm install --include=dev --no-package-lock',
      starts: ['cd apps/api && npm start', 'cd apps/web && npm run dev'],
    },
  ],
  [
    'a backend at the root with a frontend below',
    { 'go.mod': '', 'main.go': GO_SERVER, 'web/package.json': VITE, 'examples/package.json': VITE },
    { starts: ['go run .', 'cd web && npm run dev'] },
  ],
  [
    'a root whose own script starts everything',
    { 'package.json': EXPRESS, 'client/package.json': VITE },
    { build: '(cd client && npm run build)', starts: ['npm start'] },
  ],
  [
    'plain pages that their backend serves',
    { 'backend/go.mod': '', 'backend/main.go': GO_SERVER, 'frontend/index.html': "fetch('/api')" },
    { starts: ['cd backend && go run .'] },
  ],
])('%s', async ([, files, expected]) => {
  expect(await detect(files)).toMatchObject(expected);
});

test('the configuration outranks what is detected', async () => {
  const config = { install: 'make deps', check: ['make test'], start: 'make run', database: 'none' };
  const found = await detect({ 'server/package.json': EXPRESS }, config);
  expect(found).toMatchObject({ install: 'make deps', checks: ['make test'], starts: ['make run'], postgres: false });
});

test('a broken pyproject.toml is named', async () => {
  await expect(detect({ 'pyproject.toml': '[project', 'a.py': '' })).rejects.toThrow('pyproject.toml is not valid');
});

test("a frontend's backend has the port that it names, unless it reads BACKEND_URL", async () => {
  const portIn = (config) =>
    namedBackendPort(
      writeFiles(tempDir(), { 'vite.config.ts': config, 'playwright.config.ts': '//localhost:5173 //localhost:5173' }),
    );
  expect(await portIn("'http://localhost:8080'")).toBe(8080);
  expect(await portIn("process.env.BACKEND_URL ?? 'http://localhost:8080'")).toBe(null);
});
