// Maven and Gradle projects, with Spring Boot's server where they have one.

import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { say } from '../../../core/messages/index.ts';
import { quoted } from '../../../system/processes/quoted.ts';
import { blocks, firstLine, matching, NO_VALUES, type Reader } from '../diagnostics/reading.ts';
import { readPom } from './pom.ts';
import { filesIn, nearTheTop } from './source-files.ts';
import { atLeast, type Part, portOr, runtimesIn, type StackModule, textIn } from './stack.ts';

const TESTS = /(^|\/)src\/test\//;
const SERVES = /spring-boot-starter-(web|thymeleaf|data-rest)/;
const ON_PORT = `--server.port=${portOr(8080)}`;
/** What in Gradle's build script decides whether tests run and count. */
const TEST_SETTINGS = /.*(?:skipTests|ignoreFailures|enabled *=? *false|onlyIf|exclude(?:Tests|Tags| ?\(? ?['"]\*)).*/g;

/** A build script is a program, so its lines are all that can be read without running it. */
const readGradle = (text: string) => ({ names: text.split('\n'), testSettings: text.match(TEST_SETTINGS) ?? [] });

async function readBuild<Build extends { names: string[]; testSettings: string[] }>(
  dir: string,
  read: (text: string) => Build,
  ...names: string[]
) {
  if (!names.some((name) => existsSync(join(dir, name)))) return null;
  const paths = await filesIn(dir, ...names.flatMap((name) => [name, `*/${name}`]));
  if (!paths.some((path) => names.includes(path))) return null;
  const files = await Promise.all(paths.map(async (path) => ({ path, ...read(await textIn(dir, path)) })));
  const all = files.flatMap((file) => file.names).join('\n');
  const hasTests = (await filesIn(dir, 'src/test/**', '*/src/test/**')).length > 0;
  return {
    files,
    serves: SERVES.test(all),
    check: {
      name: 'test',
      runsTests: true,
      definition: files.flatMap(({ testSettings }) => testSettings).join('\n'),
      provesLittle: !hasTests,
    },
    common: {
      // Both tools fetch what they need into the user's own cache.
      install: null,
      role: 'backend' as const,
      needsPostgres: /org\.postgresql/.test(all),
      members: paths.map(dirname),
    },
  };
}

async function maven(dir: string): Promise<Part | null> {
  const project = await readBuild(dir, readPom, 'pom.xml');
  if (!project) return null;
  const { files, serves, check, common } = project;
  // The wrapper finds its folder by cutting its own name from the path that it was called by.
  const mvn = `${existsSync(join(dir, '.mvn/wrapper')) ? 'sh ./mvnw' : 'mvn'} -B -q`;
  // A module can be started alone only as a jar, which holds its siblings.
  const packed = files.findLast(({ names, isWar }) => names.includes('spring-boot-maven-plugin') && !isWar);
  const start = packed
    ? `java -jar ${quoted(join(dirname(packed.path), 'target'))}/*.jar ${ON_PORT}`
    : `${mvn} spring-boot:run -Dspring-boot.run.arguments=${ON_PORT}`;
  return {
    ...common,
    checks: [{ ...check, command: `${mvn} test` }],
    build: `${mvn} package -Dmaven.test.skip`,
    start: serves ? start : null,
  };
}

async function gradle(dir: string): Promise<Part | null> {
  const project = await readBuild(
    dir,
    readGradle,
    'build.gradle',
    'build.gradle.kts',
    'settings.gradle',
    'settings.gradle.kts',
  );
  if (!project) return null;
  const { files, serves, check, common } = project;
  const libs = join(dirname(files.findLast(({ names }) => SERVES.test(names.join()))?.path ?? ''), 'build/libs');
  // An agent can write the wrapper's script, but not its jar. A daemon would be shared with the user's own builds.
  const tool = `${existsSync(join(dir, 'gradle/wrapper/gradle-wrapper.jar')) ? 'sh ./gradlew' : 'gradle'} --no-daemon`;
  return {
    ...common,
    // Only at this level does Gradle print a failed test's message.
    checks: [{ ...check, command: `${tool} --info test` }],
    // As a jar, so that the wait for the app is not spent on Gradle's own start.
    build: `${tool} ${serves ? 'bootJar' : 'classes'}`,
    start: serves ? `java -jar "$(ls ${quoted(libs)}/*.jar | grep -v plain.jar)" ${ON_PORT}` : null,
  };
}

const javacInMaven = matching(
  /^\[ERROR\] (?<file>\S.{0,500}?\.java):\[(?<line>\d+),\d+\] (?<message>.*)(?<detail>(?:\n(?:\[ERROR\] )? {2}\S.*){0,4})/gm,
);
const javac = matching(
  /^(?<file>\S.{0,500}?\.java):(?<line>\d+): error: (?<message>.*)(?:\n.*\n *\^(?<detail>(?:\n {2}\S.*){0,4}))?/gm,
);

/** A heading, the exception, and a stack in which the test's own class is looked for. */
const junit =
  (heading: RegExp): Reader =>
  (output) =>
    blocks(output, heading).map(({ name, body }) => {
      const frames = [...body.matchAll(/at (?:\S*\/)?((?:\w+\.)*)\w[\w$]*\.[^.(\s]+\(((\w+)\.(?:java|kt)):(\d+)\)/g)];
      const [, pack = '', file, , line] = frames.find(([, , , type = '']) => name.includes(type)) ?? [];
      const [message = ''] = body.split(/\n\s+at /);
      const [, expected, actual] = /expected: ?<?(.*?)>?\s+but was: ?<?(.*?)>?$/im.exec(message) ?? [];
      return {
        test: name,
        message: firstLine(message),
        file: file ? pack.replaceAll('.', '/') + file : null,
        line: line ? Number(line) : null,
        ...(expected && actual ? { expected, actual } : NO_VALUES),
      };
    });

export const java: StackModule = {
  toolchains: [
    {
      programs: ['javac'],
      probe: ['-version'],
      hint: say.install.jdk,
      namedBy: ['Spring Boot', 'Java', 'Kotlin'],
      usedBy: /^(mvn|gradle|(sh )?(\.\/)?(mvnw|gradlew)) /,
    },
    {
      programs: ['mvn', 'gradle'],
      hint: say.install.mavenOrGradle,
      namedBy: ['Spring Boot'],
    },
    { programs: ['mvn'], hint: say.install.maven, namedBy: [], usedBy: /^mvn / },
    { programs: ['gradle'], hint: say.install.gradle, namedBy: [], usedBy: /^gradle / },
  ],
  detect: async (dir) => (await maven(dir)) ?? gradle(dir),
  runtimes: (dir) =>
    runtimesIn(
      dir,
      ['javac', '-version'],
      [
        ['pom.xml', (text) => readPom(text).javaVersion, atLeast],
        ['build.gradle', /JavaLanguageVersion\.of\((\d+)/, atLeast],
        ['build.gradle.kts', /JavaLanguageVersion\.of\((\d+)/, atLeast],
      ],
    ),
  cannotStart:
    /^\[ERROR\] .*(maven-enforcer-plugin|Non-resolvable|Could not (resolve|transfer)|could not be resolved|(invalid target|invalid source) release|release version \d+ not supported)|^> Could not resolve all/m,
  runner: /\b(mvnw?|gradlew?)\b/,
  manifests: /(^|\/)(pom\.xml|(build|settings)\.gradle(\.kts)?)$/,
  reports: {
    of: /\b(mvnw?|gradlew?)\b/,
    at: ['target/{surefire,failsafe}-reports/TEST-*.xml', 'build/test-results/*/TEST-*.xml'].flatMap(nearTheTop),
  },
  tests: TESTS,
  settings: /(^|\/)(\.mvn\/\w+\.config|mvnw|gradlew|gradle\.properties)$/,
  readers: [
    javacInMaven,
    javac,
    junit(/^\[ERROR\] (?!Tests run)(\S.*?) +(?:-- )?Time elapsed: .* <<< (?:FAILURE|ERROR)!$/gm),
    junit(/^(\S.* > .*) FAILED$/gm),
  ],
};
