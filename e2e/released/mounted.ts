import { onTestFinished } from 'vitest';
import { cleanEnv } from '../support/sandbox.ts';
import { Zeus } from '../support/zeus.ts';

/** Runs and git store absolute paths, so an archive is written and opened at this one. */
export const MOUNT = '/mnt';

/** A Zeus that sees the folder as `MOUNT`, and has its data folder there. */
export function zeusIn(folder) {
  const zeus = new Zeus();
  zeus.env = cleanEnv({ ZEUS_HOME: `${MOUNT}/zeus` });
  zeus.launcher = ['unshare', '-Urm', 'sh', '-c', `mount --bind "$0" ${MOUNT} && exec "$@"`, folder];
  onTestFinished(() => zeus.stop());
  return zeus;
}
