// From the XML that Figma's `get_metadata` tool gives: each layer's kind, name and box within its parent, and no style.
import { XMLParser } from 'fast-xml-parser';
import { areaOf, type Box, type Element, sharedArea } from '../compare/comparison.ts';
import { tidy } from './layers.ts';

export interface Layer {
  tag: string;
  attributes: Record<string, string | undefined>;
  children: Layer[];
}

type Parsed = Record<string, Parsed[]> & { ':@'?: Record<string, string> };

const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: '',
  htmlEntities: true,
});

const layersOf = (nodes: Parsed[]): Layer[] =>
  nodes.flatMap(({ ':@': attributes, ...rest }) => {
    const [[tag, children] = ['', []]] = Object.entries(rest);
    return attributes?.id && attributes.hidden !== 'true' ? [{ tag, attributes, children: layersOf(children) }] : [];
  });

/** The tool puts advice for a model before and after the XML. */
export const parseOutline = (text: string): Layer | undefined =>
  layersOf(parser.parse(text.slice(Math.max(0, text.search(/<[\w-]+ id=/)), text.lastIndexOf('>') + 1)))[0];

export const boxOf = ({ attributes: { x, y, width, height } }: Layer): Box => ({
  x: Number(x ?? 0),
  y: Number(y ?? 0),
  width: Number(width ?? 0),
  height: Number(height ?? 0) || 1,
});

const isDrawing = ({ tag, children }: Layer): boolean =>
  /^(vector|boolean-operation|star|regular-polygon)$/.test(tag) || (children.length > 0 && children.every(isDrawing));

/** `code` is the design context. It has each text's words, which a layer's name need not be. */
export function elementsOfOutline(root: Layer, code: string): Element[] {
  const written = [...code.matchAll(/data-node-id="([^"]+)"[^<>]*>([^<>{}]+)</g)];
  const texts = new Map(written.map(([, id, text = '']) => [id, tidy(text) || null]));
  const whole = { ...boxOf(root), x: 0, y: 0 };

  function visit(layer: Layer, parent: Box): Element[] {
    const { tag, attributes, children } = layer;
    const own = boxOf(layer);
    const box = { ...own, x: parent.x + own.x, y: parent.y + own.y };
    const { id, name = '' } = attributes;
    if (sharedArea(box, whole) === 0) return [];
    const base = { name: `${name} (${id})`, role: null, box, style: {} };
    if (tag === 'text')
      return [{ ...base, kind: 'text', text: texts.get(id) ?? null, label: tidy(name), isFrameOfText: true }];
    if (isDrawing(layer)) return [{ ...base, kind: 'box', text: null }];
    const isContainer = !/rectangle|ellipse|line/.test(tag);
    const isOptional = isContainer || sharedArea(box, whole) >= 0.98 * areaOf(whole);
    const self: Element = {
      ...base,
      kind: 'box',
      text: null,
      isOptional,
      hidesParts: isContainer && children.length === 0,
    };
    return [self, ...children.flatMap((child) => visit(child, box))];
  }

  return root.children.flatMap((child) => visit(child, whole));
}
