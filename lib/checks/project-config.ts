import { readFile } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import { z } from 'zod';
import { say } from '../messages/index.ts';
import { asIssue, describeIssues } from '../messages/issues.ts';
import { messageOf, orMissing, Problem } from '../messages/problem.ts';
import { CONFIG_FILE } from '../rules/paths.ts';
import type { ProjectConfig } from '../rules/state/project.ts';

const command = z.string().trim().min(1).max(10_000);
const oneOrMore = <T extends z.ZodType<string>>(one: T) =>
  z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(one).max(100));
const inside = z
  .string()
  .min(1)
  .refine((path) => !isAbsolute(path) && !path.includes('\0'), asIssue(say.check.badCopyPath));

const configSchema = z.strictObject({
  $schema: z.string().optional(),
  install: command.optional(),
  check: oneOrMore(command).optional(),
  start: command.optional(),
  database: z.enum(['postgres', 'none']).optional(),
  copy: oneOrMore(inside).optional(),
});

/** The project's `zeus.config.json` as it stands on disk. Without one, nothing is set. */
export async function readProjectConfig(dir: string): Promise<ProjectConfig> {
  try {
    const bytes = await readFile(join(dir, CONFIG_FILE)).catch(orMissing);
    const { $schema, ...config } = configSchema.parse(bytes ? JSON.parse(new TextDecoder().decode(bytes)) : {});
    return config;
  } catch (error) {
    const cause = error instanceof z.ZodError ? describeIssues(error) : `${messageOf(error)}.`;
    throw new Problem(422, 'config_invalid', say.check.badConfig({ file: CONFIG_FILE, cause }));
  }
}
