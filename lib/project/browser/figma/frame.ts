import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { orMissing } from '../../../core/messages/problem.ts';
import { startingEnv } from '../../../system/machine/installation.ts';
import type { Element } from '../compare/comparison.ts';
import type { FigmaLink } from './link.ts';

/** Where Figma's desktop app serves MCP. */
const DESKTOP_SERVER = 'http://127.0.0.1:3845/mcp';

export interface Frame {
  image: Buffer;
  /** In the design's own pixels. */
  width: number;
  elements: Element[];
  context: string;
}

async function fetchAnew(home: string, link: FigmaLink): Promise<Frame> {
  const { ZEUS_FIGMA_MCP_URL: server, ZEUS_FIGMA_TOKEN: token, ZEUS_FIGMA_API_URL: api } = startingEnv;
  if (token && !server) return (await import('./rest.ts')).fetchByRest(link, token, api || 'https://api.figma.com');
  return (await import('./mcp.ts')).fetchByMcp(link, server || DESKTOP_SERVER, join(home, 'figma-assets'));
}

/** Some of Figma's plans allow six requests a month, so a frame is kept in the data folder and fetched only `again`. */
export async function fetchFrame(home: string, link: FigmaLink, again: boolean): Promise<Frame> {
  const file = join(home, 'figma', link.fileKey, `${link.nodeId.replace(/[:;]/g, '_')}.json`);
  const kept = again ? null : JSON.parse((await readFile(file, 'utf8').catch(orMissing)) ?? 'null');
  if (kept) return { ...kept, image: Buffer.from(kept.image, 'base64') };
  const frame = await fetchAnew(home, link);
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  await writeFileAtomic(file, JSON.stringify({ ...frame, image: frame.image.toString('base64') }));
  return frame;
}
