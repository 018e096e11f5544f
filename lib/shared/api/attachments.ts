// Files that come with a request, for its agents to look at. A run keeps them as artifacts.

import { readFile, stat } from 'node:fs/promises';
import { basename, extname } from 'node:path';
import { say } from '../../core/messages/index.ts';
import { causeOf, Fault, Problem } from '../../core/messages/problem.ts';
import type { Artifact } from '../../core/rules/new-run.ts';
import { attachmentArtifact } from '../../core/rules/paths.ts';
import { plainName } from './uploads.ts';

export const MAX_ATTACHMENT_BYTES = 10 * 1024 * 1024;

const PICTURES: Record<string, string> = {
  '.png': 'png',
  '.jpg': 'jpeg',
  '.jpeg': 'jpeg',
  '.gif': 'gif',
  '.webp': 'webp',
};

async function readAttachment(path: string, index: number): Promise<Artifact> {
  try {
    const found = await stat(path);
    if (!found.isFile() || found.size > MAX_ATTACHMENT_BYTES) throw new Fault(say.request.attachmentTooLarge);
    const picture = PICTURES[extname(path).toLowerCase()];
    const mediaType = picture ? `image/${picture}` : 'application/octet-stream';
    return { name: `${index + 1}-${plainName(basename(path))}`, mediaType, bytes: await readFile(path) };
  } catch (error) {
    throw new Problem(422, 'attachment_unreadable', say.request.notAttached({ path, cause: causeOf(error) }));
  }
}

export async function readAttachments(paths: string[] = []): Promise<{ names: string[]; artifacts: Artifact[] }> {
  const files = await Promise.all(paths.map(readAttachment));
  return {
    names: files.map(({ name }) => name),
    artifacts: files.map((file) => ({ ...file, name: attachmentArtifact(file.name) })),
  };
}
