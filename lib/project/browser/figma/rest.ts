import { z } from 'zod';
import { say } from '../../../core/messages/index.ts';
import { Problem } from '../../../core/messages/problem.ts';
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
      const needs = say.figma.tokenNeeds;
      throw new Problem(422, 'figma_token', say.figma.tokenRefused({ said, needs }));
    }
    if (response.status === 404) throw new Problem(422, 'figma_link', say.figma.noFile({ fileKey, said }));
    const parsed = response.ok ? schema.safeParse(body).data : undefined;
    if (!parsed) throw new Problem(424, 'figma_failed', say.figma.badAnswer({ said }));
    return parsed;
  }

  const node = (await get(`files/${fileKey}/nodes`, {}, nodesSchema)).nodes[nodeId]?.document;
  if (!node) throw new Problem(422, 'figma_link', say.figma.noFrame({ nodeId }));
  if (!node.absoluteBoundingBox) throw notAFrame(link);
  // Without `use_absolute_bounds`, a shadow makes the picture larger than the frame.
  const url = (await get(`images/${fileKey}`, { format: 'png', scale: '1', use_absolute_bounds: 'true' }, imagesSchema))
    .images[nodeId];
  if (!url) throw new Problem(422, 'figma_failed', say.figma.notRendered({ nodeId }));
  return {
    image: await download(url),
    width: node.absoluteBoundingBox.width,
    elements: elementsOfNode(node, node.absoluteBoundingBox),
    context: JSON.stringify(node, null, 1).slice(0, MAX_CONTEXT_LENGTH),
  };
}
