import { createHash } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { inside } from '../../system/machine/inside.ts';

/** A name that is safe in a path and in a prompt. */
export const plainName = (name: string) =>
  name
    .replace(/[^\p{L}\p{N}@._ -]|^\./gu, '_')
    .slice(-60)
    .replace(/^\./, '_');

/** Keeps a file in the data folder, for a request to name. Returns its path. */
export async function saveUpload(home: string, name: string, content: ArrayBuffer): Promise<string> {
  const bytes = Buffer.from(content);
  const digest = createHash('sha256').update(bytes).digest('hex').slice(0, 16);
  const path = await inside(join(home, 'uploads'), digest, plainName(name));
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFile(path, bytes);
  return path;
}
