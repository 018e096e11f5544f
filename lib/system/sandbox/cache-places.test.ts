import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { cleanEnv, tempDir, writeFiles } from '../../../e2e/support/sandbox.ts';
import { PACKAGE_ROOT } from '../machine/installation.ts';

test("on macOS, what pnpm and Gradle need is writable, and Gradle's daemons and other programs' caches are not", async () => {
  const bin = writeFiles(tempDir(), { pnpm: '', java: '' });
  for (const name of ['pnpm', 'java']) chmodSync(join(bin, name), 0o755);
  const env = cleanEnv({ PATH: bin, GRADLE_USER_HOME: tempDir() });
  const script = `Object.defineProperty(process, 'platform', { value: 'darwin' });
    import(process.argv[1]).then((places) => places.writableFolders()).then((all) => console.log(all.join('\\n')));`;
  const module = join(PACKAGE_ROOT, 'dist/lib/system/sandbox/cache-places.js');
  const { stdout } = await execa(process.execPath, ['-e', script, module], { env, extendEnv: false });

  const wanted = ['Library/Caches/pnpm', 'Library/pnpm/store', 'Library/pnpm/.tools'].map((path) =>
    join(env.HOME, path),
  );
  expect(stdout.split('\n')).toEqual(expect.arrayContaining([...wanted, join(env.GRADLE_USER_HOME, 'native')]));
  expect(stdout.split('\n')).not.toContain(join(env.GRADLE_USER_HOME, 'daemon'));
  expect(stdout.split('\n')).not.toContain(join(env.HOME, 'Library/Caches'));
});
