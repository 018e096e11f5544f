import { say } from '../../../core/messages/index.ts';
import { Problem } from '../../../core/messages/problem.ts';

export interface FigmaLink {
  /** A branch's own key, where the link is to one. */
  fileKey: string;
  /** As the APIs write it: `12:34`. */
  nodeId: string;
}

export const isFigmaLink = (text: string) => /^(https?:\/\/)?((www|embed)\.)?figma\.com\//i.test(text);

export function parseFigmaLink(text: string): FigmaLink {
  const url = new URL(text.replace(/^(?!https?:)/i, 'https://'));
  const [, file, branch] = /^\/(?:design|file|proto)\/(\w{1,64})(?:\/branch\/(\w{1,64}))?/.exec(url.pathname) ?? [];
  const how = say.figma.copyLink;
  if (!file) throw new Problem(400, 'figma_link', say.figma.notALink({ advice: how }));
  // Links write the colon as a dash. A layer within an instance has an id such as `I1:2;3:4`.
  const nodeId = url.searchParams.get('node-id')?.replace(/(?<=\d)-/g, ':') ?? '';
  if (!/^I?-?\d{1,20}:-?\d{1,20}(;\d{1,20}:\d{1,20}){0,8}$/.test(nodeId))
    throw new Problem(400, 'figma_link', say.figma.noNode({ advice: how }));
  return { fileKey: branch ?? file, nodeId };
}

export const notAFrame = ({ nodeId }: FigmaLink) => new Problem(422, 'figma_link', say.figma.wholePage({ nodeId }));
