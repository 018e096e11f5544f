// Maven and Gradle projects, with Spring Boot's server where they have one.

import { existsSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { say } from '../../../core/messages/index.ts';
import { quoted } from '../../../system/processes/quoted.ts';
import { GRADLE_FILES } from '../../../system/sandbox/gradle-caches.ts';
import { blocks, firstLine, matching, NO_VALUES, type Reader } from '../diagnostics/reading.ts';
import { readPom } from './pom.ts';
import { filesIn, nearTheTop } from './source-files.ts';
import type { DaemonUse, SelectedFile } from './stack.ts';
import { atLeast, type Part, portOr, rangesIn, type StackModule, textIn } from './stack.ts';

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
  const project = await readBuild(dir, readGradle, ...GRADLE_FILES);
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

const kotlinc = matching(
  /^(?:e: |\[ERROR\] )(?:file:\/\/)?(?<file>\S.{0,500}?\.kt):(?: \()?(?<line>\d+)[:,] ?\d+\)?:? (?<message>.*)/gm,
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

const MAVEN = /(?<![\w.-])mvnw?(?=\s)/g;
const GRADLE = /(?<![\w.-])gradlew?(?=\s)/g;
/** Plugins that judge the text of the code before any test runs. */
const CHECKERS = [
  ...'checkstyle spotless.check spring-javaformat fmt formatter rat license pmd spotbugs'.split(' '),
  ...'jacoco enforcer cyclonedx spdx animal.sniffer'.split(' '),
];
/**
 * For a build tool's own process, which ends before optimising it would pay. The tests run in another. Unoptimised code
 * takes more of the stack, so the compiler would run out of it on a long chain of calls.
 */
const quickBy = (variable: string) => `export ${variable}="-XX:TieredStopAtLevel=1 -Xss64m $${variable}" && `;

/** Gradle leaves out the tests of a module that it finds up to date, and they would look deleted. */
const GRADLE_SCRIPT = `allprojects {
  tasks.withType(Test).configureEach { task ->
    task.outputs.upToDateWhen { false }
    task.outputs.doNotCacheIf('Zeus reads the reports') { true }
    def only = task.project.findProperty('zeusTests')
    if (only) {
      task.filter.failOnNoMatchingTests = false
      only.split(',').each { task.filter.includeTestsMatching(it + '*') }
    }
  }
}
`;

function only(command: string, files: SelectedFile[]): string {
  const classes = files.map(({ path }) => basename(path, extname(path)));
  const forMaven = [
    quoted(`-Dtest=${classes.map((name) => `${name},${name}$*`).join()}`),
    ...['surefire.failIfNoSpecifiedTests=false', 'failIfNoTests=false', 'maven.test.failure.ignore'].map(
      (one) => `-D${one}`,
    ),
    ...CHECKERS.map((name) => `-D${name}.skip`),
  ];
  const narrowed = command
    .replace(/(?<=\bmvnw?\s[^&|;]*)(?<=\s)(verify|package)(?=\s|$)/g, 'test')
    .replace(/(?<=\bgradlew?\s[^&|;]*)(?<=\s)(build|check)(?=\s|$)/g, 'test')
    .replace(MAVEN, (tool) => `${tool} ${forMaven.join(' ')}`)
    .replace(GRADLE, (tool) => `${tool} --continue ${quoted(`-PzeusTests=${classes.join()}`)}`);
  return command.search(MAVEN) < 0 ? narrowed : quickBy('MAVEN_OPTS') + narrowed;
}

const GRADLE_ALONE = /^(cd [^&|;\n]+ && )?(sh )?(\S*\/)?gradlew? [^&|;<>#\n]*$/;
/** The daemon is listed in the worktree, so no other build finds it. It must not miss a file that has just changed. */
const OWN_DAEMON = '--daemon -Dorg.gradle.daemon.registry.base="$PWD/.gradle/zeus" -Dorg.gradle.vfs.watch=false';

function daemonFor(given: string): DaemonUse | null {
  if (!GRADLE_ALONE.test(given)) return null;
  const command = `${given.replace(/ --(no-)?daemon(?= |$)/g, '')} ${OWN_DAEMON}`;
  return {
    command,
    // Tests get the variables of the command that asks for them, and not the daemon's.
    start: `${quickBy('JAVA_TOOL_OPTIONS')}${command} --dry-run`,
    processes: /\b(GradleDaemon|KotlinCompileDaemon|Gradle Worker Daemon)\b/,
  };
}

export const java: StackModule = {
  holdsTests: /\.(java|kt)$/,
  only,
  daemonFor,
  reporting: (command, folder) =>
    command.replace(GRADLE, (tool) => `${tool} -I ${quoted(join(folder, 'zeus.gradle'))}`),
  reportingFiles: { 'zeus.gradle': GRADLE_SCRIPT },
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
  identify: ['javac', '-version'],
  ranges: (dir) =>
    rangesIn(dir, [
      ['pom.xml', (text) => readPom(text).javaVersion, atLeast],
      ['build.gradle', /JavaLanguageVersion\.of\((\d+)/, atLeast],
      ['build.gradle.kts', /JavaLanguageVersion\.of\((\d+)/, atLeast],
    ]),
  cannotStart:
    /^\[ERROR\] .*(maven-enforcer-plugin|Non-resolvable|Could not (resolve|transfer)|could not be resolved|(invalid target|invalid source) release|release version \d+ not supported)|^> Could not resolve all/m,
  runner: /\b(mvnw?|gradlew?)\b/,
  fetches: /\b(mvnw?|gradlew?)\b/,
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
    kotlinc,
    junit(/^\[ERROR\] (?!Tests run)(\S.*?) +(?:-- )?Time elapsed: .* <<< (?:FAILURE|ERROR)!$/gm),
    junit(/^(\S.* > .*) FAILED$/gm),
  ],
};
