// The trials of a proof under a real Gradle, while the user's own daemon is idle beside them and has its caches locked.
import { readdirSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { read, tempDir, writeFiles } from '../support/sandbox.ts';
import { toolchainEnv } from '../support/toolchains.ts';

const GRADLE = process.env.ZEUS_TEST_GRADLE ?? join(import.meta.dirname, 'programs/gradle/bin/gradle');
const env = toolchainEnv();
// Zeus reads its environment as it is imported.
Object.assign(process.env, env, { PATH: [dirname(GRADLE), env.PATH].join(delimiter), GRADLE_USER_HOME: tempDir() });
const { withDaemon } = await import('../../lib/project/checks/proof/daemon.ts');
const { Trials } = await import('../../lib/project/checks/proof/trials.ts');
const { UNWATCHED } = await import('../../lib/project/checks/run-check.ts');
const { procText } = await import('../../lib/system/processes/descendants.ts');
const { NO_GRANTS } = await import('../../lib/system/sandbox/sandbox.ts');

const TAX = 'tax/src/main/java/Tax.java';
const taxWith = (body) => `class Tax { static int of(int n) throws Exception { ${body} } }`;
const testOf = (name, body) => `import static org.junit.Assert.*;\nimport java.nio.file.*;
public class ${name}Test { @org.junit.Test public void works() throws Exception { ${body} } }`;

/** A test fails while another process has this file locked, as it would on a port that is taken. */
const LOCKING = 'new ProcessBuilder("flock", "../held", "sleep", "600").start();';
const FILES = {
  'settings.gradle': "include 'price', 'tax'",
  'build.gradle': `subprojects {
    apply plugin: 'java'
    repositories { mavenCentral() }
    dependencies { testImplementation 'junit:junit:4.13.2' }
  }`,
  'price/src/test/java/PriceTest.java': testOf('Price', 'assertEquals(4, 2 * 2);'),
  [TAX]: taxWith('return n / 10;'),
  'tax/src/test/java/TaxTest.java': testOf(
    'Tax',
    `Files.writeString(Path.of("../daemon"), ProcessHandle.current().parent().get().info().startInstant().toString());
    assertEquals(0, new ProcessBuilder("flock", "-n", "../held", "true").start().waitFor());
    assertEquals(1, Tax.of(10));`,
  ),
};

/** The user's own is one of them. */
const daemonsAlive = () =>
  readdirSync('/proc').filter(
    (pid) =>
      procText(`/proc/${pid}/cmdline`).includes('GradleDaemon') &&
      procText(`/proc/${pid}/environ`).includes(process.env.GRADLE_USER_HOME),
  ).length;

const users = writeFiles(tempDir(), FILES);
beforeAll(() => execa(GRADLE, ['testClasses', ':price:test'], { cwd: users }));
afterAll(() => execa(GRADLE, ['--stop'], { cwd: users }));

test('trials share a daemon until one leaves a process behind, and each reports the tests of every module', async () => {
  const cwd = writeFiles(tempDir(), FILES);
  // Offline, it has JUnit only from the user's downloads.
  const commands = [{ name: 'test', command: 'gradle --no-daemon --offline --continue test', runsTests: true }];
  const bench = { cwd, commands, stack: null, worktree: { path: cwd } };
  const { signal } = new AbortController();
  const context = { ...UNWATCHED, subfolder: '', broken: [], access: NO_GRANTS, timeoutMs: 400_000, signal };
  const bodies = ['return n / 10;', 'return 0;', `${LOCKING} return 1;`, 'return n / 10;'];
  const [daemons, results] = [[], []];

  await withDaemon(bench, context, async (daemon) => {
    const trials = new Trials(bench, context, daemon);
    for (const body of bodies) {
      const { passed, failed, tail } = await trials.run(new Map([[TAX, taxWith(body)]]));
      expect(passed, tail).toContain('PriceTest > works');
      results.push(passed.has('TaxTest > works') || failed.get('TaxTest > works'));
      daemons.push(read(cwd, 'daemon'));
    }
  });

  expect(results).toEqual([true, expect.stringContaining('expected:<1> but was:<0>'), true, true]);
  expect(daemons.map((one) => daemons.indexOf(one))).toEqual([0, 0, 0, 3]);
  await expect.poll(daemonsAlive).toBe(1);
});
