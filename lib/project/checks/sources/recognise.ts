// Whether one command is a check. Only what is known to be one is ever run, so an unknown step can do no harm.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readPackage, workspaceOf } from '../packages.ts';
import { actsOutside } from '../scripts/outside.ts';
import { expand, tamed } from '../scripts/package-scripts.ts';
import { type RecipeTool, readRecipes } from '../scripts/recipes.ts';
import { MODULES } from '../stacks/index.ts';
import { type Command, textIn } from '../stacks/stack.ts';

export type Recognised = Pick<Command, 'command' | 'script' | 'definition' | 'runsTests' | 'provesLittle'>;

/** What only starts the program that follows it. */
const LAUNCHER =
  /^(?:\w+=\S* +|npx +(?:--\S+ +)*|bunx +|(?:pnpm|yarn|bundle) exec +|poetry run +|uv(?: run|x) +(?:--(?:with|group|extra|python|package|from)[= ]\S+ +|-\S+ +)*|(?:\.venv\/bin\/)?(?:python[\d.]* +(?:-[bIu]+ +|-[WX] ?\S+ +)*-m +|coverage run +(?:-(?!m)\S+ +)*-m +))+/;
const TEST_TOOL =
  /^(?:py\.?test|unittest|vitest|jest|mocha|ava|karma start|ng test|(?:c8 |nyc )?node .*--test|(?:go|cargo|bun|deno|dotnet|mix|swift) test|python[\d.]* manage\.py test|rspec|(?:bin\/)?rails test|(?:\.\/)?(?:vendor\/bin\/)?(?:phpunit|pest)|php artisan test|rake (?:test|spec)|bin\/rspec|bats|prove)(?:\s|$)/;
const STATIC_TOOL =
  /^(?:tsc|eslint|biome (?:check|ci|lint)|(?:prettier|black|isort|ruff format|cargo fmt)(?= .*(?:--check| -c\b)| --check| -c\b)|mypy|pyright|ruff check|flake8|pylint|go (?:vet|build)|golangci-lint run|staticcheck|cargo (?:check|build|clippy)|shellcheck|rubocop|pre-commit run|node --check)(?:\s|$)/;
const BUILD_TOOL = /^(?:sh )?(?:\.\/)?(?:mvnw?|gradlew?) (?:.* )?(?:test|verify|check|build|package|install)(?:\s|$)/;
const TEST_NAME = /^(?:tests?|unit|spec|coverage|cover|run[-_]?tests?|unit[-_]?tests?)(?:[:_-]|$)|[:_-]tests?$/;
const CHECK_NAME = /^(?:check|ci|verify|validate)(?:[:_-]|$)|[:_-]check$/;
const STATIC_NAME = /^(?:lint|type-?check|types|typing|tsc|mypy|vet|clippy|build|compile|generate|codegen)(?:[:_-]|$)/;
/** These change files, measure speed, or need browsers and services that only CI sets up. */
const NOT_A_CHECK =
  /(?:^|[:_-])(?:(?:auto)?fix|write|update(?:[:_-]?snap\w*)?|docs?|ui)$|(?:^|[:_-])(?:watch|bench(?:marks?)?|fuzz|e2e|playwright|cypress|browsers?|docker|storybook)(?:[:_-]|$)/;
const REWRITES = /\s(?:--(?:fix|write|update\w*)|-u)(?:[\s=]|$)/;
const FOR_ELSEWHERE =
  /\s(?:--(?:fix|write|target|update\w*|bench\w*)|-Z\S*|-u|-(?:bench|fuzz)\S*|\+nightly)(?:[\s=]|$)|skipTests|test\.skip|-x test/;

export const programOf = (command: string) => command.replace(LAUNCHER, '');

/** What a script is for, by its name and by what it runs. */
function purposeOf(name: string, script: string): Omit<Recognised, 'command'> | null {
  if (NOT_A_CHECK.test(name)) return null;
  if (STATIC_NAME.test(name)) return { provesLittle: true };
  if (TEST_NAME.test(name)) return { runsTests: true };
  if (!CHECK_NAME.test(name)) return null;
  return { runsTests: /\btest/.test(script) || MODULES.some(({ runner }) => runner?.test(script)) };
}

const ofTool = (program: string) =>
  TEST_TOOL.test(program) || BUILD_TOOL.test(program)
    ? { runsTests: true }
    : STATIC_TOOL.test(program)
      ? { provesLittle: true }
      : null;

/** A step of a check may name its tool by a path, as those for Python that Zeus has read from CI do. */
const toolOf = (step: string) => programOf(step).replace(/^(\.\/)?(\.venv\/|node_modules\/\.)bin\//, '');

/** A step that judges the text of the code, and makes nothing that the tests need. */
export const onlyLints = (step: string) =>
  /^(?:eslint|biome|prettier|standard|xo|oxlint|tslint|tsd|tsc\b.*--noEmit|black|isort|ruff|mypy|pyright|flake8|pylint|go vet|gofmt|golangci-lint|staticcheck|cargo (?:fmt|clippy))(?:\s|$)/.test(
    toolOf(step),
  );

/** A linter or a compiler. */
export const isStatic = (step: string) => STATIC_TOOL.test(toolOf(step));

/** A linter that changes no file either. */
export const onlyReads = (step: string) => onlyLints(step) && isStatic(step) && !REWRITES.test(step);

export const isTestRunner = (step: string) => TEST_TOOL.test(toolOf(step));

/** For a check that can be told by its words alone. */
export function looksLikeCheck(command: string): boolean {
  const program = programOf(command);
  const name = /^(?:(?:npm|pnpm|yarn|bun)(?: run)?|make|just) ([\w:-]+)/.exec(program)?.[1];
  return (
    !FOR_ELSEWHERE.test(program) &&
    Boolean(ofTool(program.replace(/^(pnpm|yarn) /, '')) ?? (name && purposeOf(name, '')))
  );
}

async function ofPackage(
  dir: string,
  top: string,
  command: string,
  program: string,
): Promise<Recognised | 'outside' | null> {
  const own = await readPackage(dir);
  if (!own) return null;
  const { manager, members } = await workspaceOf(own, top);
  const words = program.split(/ -- /)[0]?.split(/\s+/) ?? [];
  const isSpread = /^turbo |\s(turbo|-r|--recursive|--filter|-F|--workspaces?|-ws?|workspaces?)[\s=]/.test(
    `${program} `,
  );
  const owners = isSpread ? members : [own];
  const names = words.slice(1).filter((word) => owners.some(({ manifest }) => Object.hasOwn(manifest.scripts, word)));
  const scripts = names.flatMap((name) =>
    owners.flatMap(({ manifest }) => (manifest.scripts[name] ? expand(`npm run ${name}`, manifest.scripts) : [])),
  );
  const purposes = names.map((name) => purposeOf(name, scripts.join(' && ')));
  if (scripts.some((script) => REWRITES.test(script)) && names.some((name) => /fix|write|update/.test(name)))
    return null;
  const tool = names.length === 0 ? ofTool(program.replace(/^(pnpm|yarn) /, '')) : null;
  if (!tool && (names.length === 0 || purposes.includes(null))) return null;
  const purpose = tool ?? purposes.find((one) => one?.runsTests) ?? purposes[0];
  if (isSpread)
    return scripts.some(actsOutside) ? 'outside' : { ...purpose, command, definition: scripts.join(' && ') };
  const safe = tamed(command, expand(command, own.manifest.scripts), manager);
  return safe ? { ...purpose, ...safe, definition: safe.script } : 'outside';
}

async function ofTargets(
  dir: string,
  command: string,
  [tool, ...words]: string[],
): Promise<Recognised | 'outside' | null> {
  const recipes = await readRecipes(dir, tool as RecipeTool);
  const targets = words.filter((word) => !/^-|=|^\d+$/.test(word));
  if (!recipes || targets.length === 0 || !targets.every(recipes.has)) return null;
  const definition = targets.map(recipes.scriptOf).join(' && ');
  if (actsOutside(definition)) return 'outside';
  const purposes = targets.map((target) => (target === 'all' ? { provesLittle: true } : purposeOf(target, definition)));
  return purposes.includes(null)
    ? null
    : { ...(purposes.find((one) => one?.runsTests) ?? purposes[0]), command, definition };
}

/** The project's own file that a command runs. All is empty if it runs none. */
export async function scriptFileOf(dir: string, program: string) {
  const [, path = '', name = ''] =
    /^(?:(?:sh|bash|node|python3?|ruby|perl) +|(?=\S*\/))((?:\S*\/)?([\w-]+)(?:\.\w+)?)(?:\s|$)/.exec(program) ?? [];
  if (!path || path.includes('..') || !existsSync(join(dir, path))) return { path: '', name: '', text: '' };
  return { path, name, text: await textIn(dir, path).catch(() => '') };
}

/** `dir` is where it runs. */
export async function recognise(dir: string, top: string, command: string): Promise<Recognised | 'outside' | null> {
  const program = programOf(command);
  if (actsOutside(command)) return 'outside';
  if (FOR_ELSEWHERE.test(program)) return null;
  if (/^(npm|pnpm|yarn|bun(?! test)|turbo|karma|ng|jest|vitest|mocha|tsc)(\s|$)/.test(program))
    return ofPackage(dir, top, command, program);
  if (/^(make|just) /.test(program)) return ofTargets(dir, command, program.split(/\s+/));
  const tool = ofTool(program);
  // Maven's `install` would write into the user's own repository of packages.
  if (tool)
    return { ...tool, command: BUILD_TOOL.test(program) ? command.replace(/(?<=mvn.* )install\b/, 'verify') : command };

  const { path, name, text } = await scriptFileOf(dir, program);
  if (!path) return null;
  const purpose = purposeOf(/(^|\/)tests?\//.test(path) ? 'test' : name, text);
  return purpose && (actsOutside(text) ? 'outside' : { ...purpose, command, definition: command });
}
