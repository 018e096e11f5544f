import type { Database, Transaction } from './database.ts';
import { toJson } from './json.ts';

type Name = 'defaults' | 'webhook';

export const readSetting = async (tx: Transaction, name: Name): Promise<unknown> =>
  (await tx.setting.findUnique({ where: { name } }))?.value;

export async function writeSetting({ prisma }: Database, name: Name, setting: object | null): Promise<void> {
  const value = setting && toJson(setting);
  await (value
    ? prisma.setting.upsert({ where: { name }, create: { name, value }, update: { value } })
    : prisma.setting.deleteMany({ where: { name } }));
}
