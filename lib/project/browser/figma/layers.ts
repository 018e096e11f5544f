// From the nodes of Figma's REST API to the elements that a page is compared with.
import { z } from 'zod';
import { areaOf, type Box, type Element, sharedArea } from '../compare/comparison.ts';

const paints = z
  .array(
    z.looseObject({
      type: z.string(),
      visible: z.boolean().optional(),
      opacity: z.number().optional(),
      color: z.object({ r: z.number(), g: z.number(), b: z.number(), a: z.number().default(1) }).optional(),
    }),
  )
  .optional();

export const nodeSchema = z.looseObject({
  id: z.string(),
  name: z.string().default(''),
  type: z.string(),
  visible: z.boolean().optional(),
  opacity: z.number().optional(),
  absoluteBoundingBox: z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }).nullish(),
  fills: paints,
  strokes: paints,
  strokeWeight: z.number().optional(),
  cornerRadius: z.number().optional(),
  rectangleCornerRadii: z.array(z.number()).optional(),
  effects: z.array(z.looseObject({ type: z.string(), visible: z.boolean().optional() })).optional(),
  characters: z.string().optional(),
  style: z
    .looseObject({ fontFamily: z.string(), fontWeight: z.number(), fontSize: z.number(), textCase: z.string() })
    .partial()
    .optional(),
  get children() {
    return z.array(nodeSchema).optional();
  },
});
type Node = z.infer<typeof nodeSchema>;

const DRAWN = ['VECTOR', 'BOOLEAN_OPERATION', 'STAR', 'REGULAR_POLYGON'];

export const tidy = (text: string) => text.replace(/\s+/g, ' ').trim().normalize('NFC').slice(0, 300);

/** The topmost paint, as the page's elements give theirs. */
function paintOf(list: Node['fills']): string {
  const paint = list?.findLast(({ visible, opacity }) => visible !== false && opacity !== 0);
  if (!paint?.color) return paint ? 'image' : 'none';
  const { r, g, b, a } = paint.color;
  const alpha = a * (paint.opacity ?? 1);
  const parts = [r, g, b, ...(alpha < 1 ? [alpha] : [])].map((part) =>
    Math.round(part * 255)
      .toString(16)
      .padStart(2, '0'),
  );
  return `#${parts.join('')}`;
}

const shownIn = ({ children = [] }: Node) =>
  children.filter(({ visible, opacity }) => visible !== false && opacity !== 0);

/** An icon: a page shows all of its shapes as one image. */
const isDrawing = (node: Node): boolean =>
  DRAWN.includes(node.type) ||
  (shownIn(node).length > 0 && paintOf(node.fills) === 'none' && shownIn(node).every(isDrawing));

function textOf({ characters = '', style = {}, fills }: Node) {
  const { fontFamily, fontWeight, fontSize, textCase } = style;
  const text = tidy(
    textCase === 'UPPER' ? characters.toUpperCase() : textCase === 'LOWER' ? characters.toLowerCase() : characters,
  );
  const known = {
    color: paintOf(fills),
    'font-size': fontSize && `${fontSize}px`,
    'font-weight': fontWeight,
    'font-family': fontFamily,
  };
  const entries = Object.entries(known).flatMap(([name, value]) =>
    value && value !== 'none' ? [[name, String(value)]] : [],
  );
  return { text, style: Object.fromEntries(entries) };
}

export function elementsOfNode(root: Node, frame: Box): Element[] {
  const whole = { ...frame, x: 0, y: 0 };
  const background: Element = { kind: 'background', name: root.name, role: null, text: null, box: whole, style: {} };
  const elements = [background];

  function visit(node: Node, behind: string): void {
    const at = node.absoluteBoundingBox;
    if (!at) return;
    const box = { ...at, x: at.x - frame.x, y: at.y - frame.y, height: at.height || 1 };
    if (sharedArea(box, whole) === 0) return;
    const base = { name: `${node.name} (${node.id})`, role: null, box };
    if (node.type === 'TEXT')
      return void elements.push({ ...base, kind: 'text', isFrameOfText: true, ...textOf(node) });
    const [fill, stroke] = [paintOf(node.fills), node.strokeWeight === 0 ? 'none' : paintOf(node.strokes)];
    if (node !== root && (isDrawing(node) || node.type === 'LINE'))
      return void elements.push({ ...base, kind: 'box', text: null, style: {} });

    const own = fill === 'none' ? behind : fill;
    const hasShadow = node.effects?.some(({ type, visible }) => type.endsWith('_SHADOW') && visible !== false);
    if (stroke === 'none' && sharedArea(box, whole) >= 0.98 * areaOf(whole)) {
      if (fill !== 'none') background.style.background = fill;
    } else if (stroke !== 'none' || hasShadow || own !== behind || fill === 'image') {
      const corner = node.type === 'ELLIPSE' ? Infinity : (node.rectangleCornerRadii?.[0] ?? node.cornerRadius ?? 0);
      const style = {
        // A page may show a picture as an `img`, which has no background.
        ...(own !== 'image' && { background: own }),
        'border-color': stroke,
        'border-width': `${stroke === 'none' ? 0 : (node.strokeWeight ?? 1)}px`,
        'border-radius': `${Math.min(corner, box.width / 2, box.height / 2)}px`,
        shadow: hasShadow ? 'yes' : 'none',
      };
      elements.push({ ...base, kind: 'box', text: null, style });
    }
    for (const child of shownIn(node)) visit(child, own);
  }

  visit(root, '#ffffff');
  return elements;
}
