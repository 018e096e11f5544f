import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { BIN, read, tempDir, writeFiles } from './sandbox.ts';

/**
 * A PATH whose git stops at the first call that matches a trap, just after doing it. That holds Zeus at an exact
 * point, which no amount of polling could hit.
 */
export function trappedGit(traps) {
  const dir = tempDir();
  const cases = Object.entries(traps).map(
    ([name, pattern]) =>
      `case "$*" in ${pattern}) [ -e ${dir}/${name} ] || { echo $$ > ${dir}/${name}; exec sleep 120; };; esac`,
  );
  writeFiles(dir, { git: `#!/bin/sh\n${BIN}/git "$@" || exit\n${cases.join('\n')}\n` });
  execFileSync('chmod', ['+x', join(dir, 'git')]);
  return {
    PATH: `${dir}:${BIN}`,
    async reached(name) {
      await expect.poll(() => existsSync(join(dir, name)) && read(dir, name)).toMatch(/\d\n/);
      return () => process.kill(Number(read(dir, name)));
    },
  };
}
