import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { applyEdits, modify } from 'jsonc-parser';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { say } from '../../core/messages/index.ts';
import { describeIssues } from '../../core/messages/issues.ts';
import { readJson } from '../../core/messages/json.ts';
import { causeOf, orMissing, Problem } from '../../core/messages/problem.ts';
import { CONFIG_FILE } from '../../core/rules/paths.ts';
import type { ProjectConfig } from '../../core/rules/state/project.ts';
import { includedFiles } from '../../system/git/private-files.ts';
import type { Project } from '../../system/git/project.ts';
import { readProjectFile } from '../../system/git/project.ts';
import { inside as within } from '../../system/machine/inside.ts';
import { configSchema } from './config-schema.ts';

/** The project's `zeus.config.json` as it stands on disk, with what its `.worktreeinclude` adds to `copy`. */
export const readProjectConfig = async (dir: string) => withIncluded(dir, await readConfigFile(dir));

export async function withIncluded(dir: string, config: ProjectConfig): Promise<ProjectConfig> {
  const included = await includedFiles(dir);
  return included.length > 0 ? { ...config, copy: [...(config.copy ?? []), ...included] } : config;
}

export const readConfigFile = (dir: string) => parseConfig(readFile(join(dir, CONFIG_FILE)).catch(orMissing));

/** The file as a commit has it. */
export const readConfigAt = (project: Project, commit: string) =>
  parseConfig(readProjectFile(project, commit, CONFIG_FILE).then((text) => (text === null ? null : Buffer.from(text))));

async function parseConfig(reading: Promise<Buffer | null>): Promise<ProjectConfig> {
  try {
    const bytes = await reading;
    const { $schema, ...config } = configSchema.parse(
      bytes ? readJson(new TextDecoder().decode(bytes), { allowsComments: true }) : {},
    );
    return config;
  } catch (error) {
    const cause = error instanceof z.ZodError ? describeIssues(error) : causeOf(error);
    throw new Problem(422, 'config_invalid', say.check.invalidConfig({ file: CONFIG_FILE, cause }));
  }
}

/** Sets these fields, and leaves the file's others and its comments as they are. Returns its path. */
export async function saveProjectConfig(
  dir: string,
  fields: Pick<ProjectConfig, 'install' | 'check' | 'setup' | 'services' | 'env' | 'seed' | 'signIn'>,
): Promise<string> {
  await readConfigFile(dir);
  const path = await within(dir, CONFIG_FILE);
  const bytes = await readFile(path).catch(orMissing);
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  const formattingOptions = { insertSpaces: true, tabSize: 2, insertFinalNewline: true };
  let text = bytes ? new TextDecoder().decode(bytes) : '{}';
  for (const [name, value] of given) text = applyEdits(text, modify(text, [name], value, { formattingOptions }));
  await writeFileAtomic(path, text);
  return path;
}
