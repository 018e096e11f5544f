import type { Prisma } from './generated/client.ts';

/** Postgres refuses NUL and half of a surrogate pair, and both turn up in the output of programs. */
export function toJsonText(value: object): string {
  const text = JSON.stringify(value);
  // Both are written as escapes.
  if (!/\\u(0000|d[89a-f])/.test(text)) return text;
  const clean = (_key: string, item: unknown) =>
    typeof item === 'string' ? item.toWellFormed().replaceAll('\0', '\ufffd') : item;
  return JSON.stringify(value, clean);
}

export const toJson = (value: object): Prisma.InputJsonObject => JSON.parse(toJsonText(value));
