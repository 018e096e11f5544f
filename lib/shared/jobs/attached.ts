import type { PromptParts } from '../../agents/prompts/prompt.ts';
import { ATTACHED, attachmentArtifact } from '../../core/rules/paths.ts';
import type { JobContext } from './context.ts';

/** Each path is given with the artifact that it is to hold, if there is one. */
export type Wanted = [path: string, artifact: string | null | undefined][];

/** Files for an agent's worktree. */
export async function filesFrom(
  { artifacts }: JobContext,
  wanted: Wanted,
): Promise<NonNullable<PromptParts['attachments']>> {
  const files: PromptParts['attachments'] = {};
  for (const [path, artifact] of wanted) if (artifact) files[path] = await artifacts.read(artifact);
  return files;
}

/** Those that came with the request. */
export const attachedFiles = (context: JobContext, names: string[] = []) =>
  filesFrom(
    context,
    names.map((name) => [`${ATTACHED}/${name}`, attachmentArtifact(name)]),
  );
