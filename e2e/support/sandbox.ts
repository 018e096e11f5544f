import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, readlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { inject } from 'vitest';

import { identity } from './identity.js';

export const CHROMIUM = inject('chromium');
export const BIN = join(inject('root'), 'bin');

/** The folders that the current test file has made. */
export const madeFolders = [];

export function tempDir() {
  const folder = mkdtempSync(join(inject('root'), 't'));
  madeFolders.push(folder);
  return folder;
}

/** All that a Zeus under test gets from this machine: an empty home, no credentials and no coding agent. */
export const cleanEnv = (extra = {}) => ({
  PATH: BIN,
  HOME: tempDir(),
  LANG: 'C.UTF-8',
  ZEUS_CHROMIUM: CHROMIUM,
  npm_config_update_notifier: 'false',
  npm_config_offline: 'true',
  ...extra,
});

export function writeFiles(dir, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), typeof content === 'string' ? content : JSON.stringify(content, null, 2));
  }
  return dir;
}

export const read = (...path) => readFileSync(join(...path), 'utf8');

const GIT_SETTINGS = ['user.name=Test', 'user.email=test@localhost', 'maintenance.auto=false'];

export const git = (cwd, ...args) =>
  execFileSync('git', [...GIT_SETTINGS.flatMap((setting) => ['-c', setting]), ...args], {
    cwd,
    encoding: 'utf8',
    stdio: 'pipe',
    env: { PATH: BIN, HOME: inject('root') },
  }).trim();

/** Source code for a process's own identity, as `outerPid` takes it. */
export const OWN_PID = `(${identity})(process.getBuiltinModule('fs'), 'self')`;

/** The number here of a process that may be in a sandbox. Null once it is gone. */
export function outerPid(own) {
  if (process.platform !== 'linux') return Number(own);
  const isIt = (name) => {
    try {
      return identity({ readFileSync, readlinkSync }, name) === own.trim();
    } catch {
      return false;
    }
  };
  return Number(readdirSync('/proc').find((name) => /^\d+$/.test(name) && isIt(name))) || null;
}

/** A killed process that nobody has collected yet is not alive. */
export function isAlive(pid) {
  try {
    return !execFileSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' })
      .trim()
      .startsWith('Z');
  } catch {
    return false;
  }
}

/** Something that one side of a test waits for and the other lets happen. */
export function gate() {
  let open = (_value?) => {};
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

export const never = () => new Promise(() => {});

/** Holds each of the first turns until `count` of them have begun, so that all start from the same commit. */
export function together(count) {
  const all = gate();
  let arrived = 0;
  return () => {
    if (++arrived === count) all.open();
    return all.opened;
  };
}

/** A time zone in which no day ends during a test. */
export function zoneAtNoon() {
  const hours = new Date().getUTCHours() - 12;
  return `Etc/GMT${hours < 0 ? '' : '+'}${hours}`;
}

/** A file system's clock moves in ticks of up to 10 ms, and no person is as quick as that. */
export const editByHand = (dir, files) => sleep(25).then(() => writeFiles(dir, files));
