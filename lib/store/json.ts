import type { Prisma } from './generated/client.ts';

/** Postgres refuses NUL and half of a surrogate pair, and both turn up in the output of programs. */
export function toJson(value: object): Prisma.InputJsonObject {
  const clean = (_key: string, item: unknown) =>
    typeof item === 'string' ? item.toWellFormed().replaceAll('\0', '\ufffd') : item;
  return JSON.parse(JSON.stringify(value, clean));
}
