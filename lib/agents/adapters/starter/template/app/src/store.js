import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export function readRecords(folder, slug) {
  const file = join(folder, `${slug}.json`);
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : [];
}

/** Writes beside the file and renames, so that a crash leaves the old records or the new ones. */
export function writeRecords(folder, slug, records) {
  const file = join(folder, `${slug}.json`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${file}.new`, JSON.stringify(records, null, 2), { flush: true });
  renameSync(`${file}.new`, file);
}
