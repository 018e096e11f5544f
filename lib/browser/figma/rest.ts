import { z } from 'zod';
import { Problem } from '../../messages/problem.ts';
import type { Frame } from './frame.ts';
import { download, patientFetch } from './http.ts';
import { elementsOfNode, nodeSchema } from './layers.ts';
import { type FigmaLink, notAFrame } from './link.ts';

const MAX_CONTEXT_LENGTH = 200_000;

/** Both maps have null for a node that does not exist or can't be rendered. */
const nodesSchema = z.object({ nodes: z.record(z.string(), z.object({ document: nodeSchema }).nullable()) });
const imagesSchema = z.object({ images: z.record(z.string(), z.string().nullable()) });

/** Two requests: the frame's layers, and its picture. */
export async function fetchByRest(link: FigmaLink, token: string, api: string): Promise<Frame> {
  const { fileKey, nodeId } = link;
  async function get<T>(path: string, query: Record<string, string>, schema: z.ZodType<T>): Promise<T> {
    const url = `${api}/v1/${path}?${new URLSearchParams({ ids: nodeId, ...query })}`;
    const response = await patientFetch(url, { headers: { 'x-figma-token': token.trim() }, redirect: 'error' });
    const body = await response.json().catch(() => null);
    const said = `${response.status} ${String(body?.err ?? body?.message ?? '').slice(0, 200)}`.trim();
    if (response.status === 401 || response.status === 403) {
      const needs = 'It must be current, have the scope file_content:read, and belong to someone who can see the file.';
      throw new Problem(422, 'figma_token', `Figma refused the token in ZEUS_FIGMA_TOKEN (${said}). ${needs}`);
    }
    if (response.status === 404) throw new Problem(422, 'figma_link', `Figma has no file ${fileKey} (${said}).`);
    const parsed = response.ok ? schema.safeParse(body).data : undefined;
    if (!parsed) throw new Problem(424, 'figma_failed', `Figma gave an answer that Zeus can't use (${said}).`);
    return parsed;
  }

  const node = (await get(`files/${fileKey}/nodes`, {}, nodesSchema)).nodes[nodeId]?.document;
  if (!node) throw new Problem(422, 'figma_link', `The Figma file has no frame ${nodeId}. Copy the link again.`);
  if (!node.absoluteBoundingBox) throw notAFrame(link);
  // Without `use_absolute_bounds`, a shadow makes the picture larger than the frame.
  const url = (await get(`images/${fileKey}`, { format: 'png', scale: '1', use_absolute_bounds: 'true' }, imagesSchema))
    .images[nodeId];
  if (!url)
    throw new Problem(422, 'figma_failed', `Figma could not render the frame ${nodeId}. It may be hidden or empty.`);
  return {
    image: await download(url),
    width: node.absoluteBoundingBox.width,
    elements: elementsOfNode(node, node.absoluteBoundingBox),
    context: JSON.stringify(node, null, 1).slice(0, MAX_CONTEXT_LENGTH),
  };
}
