// The folders of the user's that project code may write.

import { mkdir } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import which from 'which';
import { startingEnv } from '../machine/installation.ts';
import { childEnv } from '../processes/child-env.ts';
import {
  absolute,
  CACHE_HOME,
  CARGO_HOME,
  DATA_HOME,
  GEMS,
  GRADLE_HOME,
  HOME,
  HOMES,
  IS_MAC,
  OPENED,
  PNPM_HOME,
  under,
} from './places.ts';
import { CACHE_PLACES, valuesNamed } from './variables.ts';

/** The usual places hold the caches of browsers and of other programs too, so only those of toolchains are shown. */
const cachesNamed = (names: string) => [
  ...under(CACHE_HOME, names),
  ...(IS_MAC ? under(join(HOME, 'Library/Caches'), names) : []),
];

/** By the program that uses them, so that none is made for a program that the user lacks. */
const CACHES: Record<string, string[]> = {
  node: [join(HOME, '.npm'), ...cachesNamed('node node-gyp ms-playwright Cypress puppeteer prisma')],
  // pnpm and uv fetch the version of pnpm or Python that a project asks for.
  pnpm: [...under(PNPM_HOME, 'store .tools'), ...cachesNamed('pnpm')],
  uv: [join(DATA_HOME, 'uv/python'), ...cachesNamed('uv')],
  yarn: [join(HOME, '.yarn/berry'), ...cachesNamed(IS_MAC ? 'Yarn' : 'yarn')],
  bun: [join(HOME, '.bun/install/cache')],
  deno: cachesNamed('deno'),
  python3: cachesNamed('pip'),
  poetry: cachesNamed('pypoetry'),
  'pre-commit': cachesNamed('pre-commit'),
  go: [join(startingEnv.GOPATH?.split(delimiter)[0] || join(HOME, 'go'), 'pkg'), ...cachesNamed('go-build')],
  'golangci-lint': cachesNamed('golangci-lint'),
  cargo: under(CARGO_HOME, 'registry git'),
  java: [
    ...HOMES.flatMap((home) => under(home, '.m2/repository .m2/wrapper')),
    ...under(GRADLE_HOME, 'caches wrapper jdks'),
    // Gradle can't start without these. On Linux it makes them in the empty home.
    ...(IS_MAC ? under(GRADLE_HOME, 'native workers notifications .tmp') : []),
  ],
  bundle: [GEMS],
  composer: cachesNamed('composer'),
  dotnet: [join(HOME, '.nuget/packages')],
};

async function makeCaches(): Promise<string[]> {
  const used = await Promise.all(
    Object.entries(CACHES).map(async ([program, folders]) =>
      (await which(program, { path: childEnv().PATH, nothrow: true })) ? folders : [],
    ),
  );
  const made = await Promise.all(
    absolute([...valuesNamed(CACHE_PLACES), ...used.flat()]).map((folder) =>
      mkdir(folder, { recursive: true }).then(
        () => folder,
        () => [],
      ),
    ),
  );
  return [...new Set(made.flat())];
}

let caches: Promise<string[]> | undefined;

/** Package managers' caches, which exist afterwards, and what the user has opened. */
export async function writableFolders(): Promise<string[]> {
  caches ??= makeCaches();
  return [...(await caches), ...OPENED];
}
