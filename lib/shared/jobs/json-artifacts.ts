import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import type { JobContext } from './context.ts';

type Store = Pick<JobContext, 'artifacts'>;

export async function saveJson({ artifacts }: Store, name: string, value: unknown): Promise<string> {
  await artifacts.save(name, 'application/gzip', await promisify(gzip)(JSON.stringify(value)));
  return name;
}

export async function findJson<T>({ artifacts }: Store, name: string | undefined): Promise<T | undefined> {
  const bytes = name && (await artifacts.find(name));
  return bytes ? JSON.parse(String(await promisify(gunzip)(bytes))) : undefined;
}
