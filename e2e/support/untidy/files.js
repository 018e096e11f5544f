import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

export const read = (path) => (existsSync(path) ? readFileSync(path, 'utf8') : '');

export function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

export const git = (...args) =>
  execFileSync('git', ['-c', 'user.name=Agent', '-c', 'user.email=agent@localhost', ...args], { encoding: 'utf8' });
