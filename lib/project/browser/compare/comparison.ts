// What a comparison works on and reports. Boxes are in CSS pixels, from the top left of what is compared.
import { z } from 'zod';

const boxSchema = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });
export type Box = z.infer<typeof boxSchema>;
export type Size = Pick<Box, 'width' | 'height'>;

/** Something that can be seen: a run of text, or a box that paints. A wrapper that paints nothing is neither. */
export interface Element {
  kind: 'text' | 'box' | 'background';
  /** A CSS selector, or a Figma layer's name and id. */
  name: string;
  /** Null where the source does not say. What is null or absent is not compared. */
  role: string | null;
  text: string | null;
  box: Box;
  style: Record<string, string>;
  /** Words that help to find its counterpart, and need not be the same there. */
  label?: string;
  /** A Figma text's box is its frame, not its letters, so only its alignment can be compared. */
  isFrameOfText?: boolean;
  /** The element may paint nothing, so the page may lack it. With `hidesParts`, its contents are unknown too. */
  isOptional?: boolean;
  hidesParts?: boolean;
}

/** A picture, and what is known about it. */
export interface Capture {
  png: Buffer;
  /** Image pixels per CSS pixel. Null while that is not known. */
  scale: number | null;
  /** The window that a page was shown in. */
  viewport: Size | null;
  elements: Element[] | null;
  /** What a page can be rebuilt from: Figma's code or layers, or a reference page's HTML. */
  context: string | null;
  /** Its colours have been disturbed by compression. */
  isLossy?: boolean;
}

const named = z.object({ name: z.string(), role: z.string().nullable(), text: z.string().nullable() });

export const comparisonSchema = z.object({
  pixelRate: z.number(),
  contentRate: z.number().describe('The pixel rate without the background that both share.'),
  domRate: z.number().nullable().describe('Null when either side is only an image.'),
  regions: z
    .array(
      boxSchema.extend({
        pixels: z.int(),
        element: named.nullable().describe("The page's element under it."),
        expected: named.nullable().describe("The baseline's."),
      }),
    )
    .describe('Where the pixels differ, the largest first.'),
  differences: z
    .array(
      named.extend({
        kind: z.enum(['missing', 'extra', 'different']),
        box: boxSchema,
        changes: z.array(z.object({ property: z.string(), expected: z.string(), actual: z.string() })),
      }),
    )
    .describe('How the elements differ, likely causes before their effects.'),
  scale: z.number(),
});
export type Comparison = z.infer<typeof comparisonSchema>;
export type Region = Comparison['regions'][number];
export type Difference = Comparison['differences'][number];

/** To one decimal, rounded down, so that a difference never rounds to 100. */
export const rateOf = (part: number, whole: number) =>
  whole === 0 ? 100 : Math.floor((1000 * part) / whole + 1e-9) / 10;

export const areaOf = ({ width, height }: Size) => width * height;

export function sharedArea(a: Box, b: Box): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, width) * Math.max(0, height);
}

/** From 0 for boxes that don't touch to 1 for the same box. */
export const overlapOf = (a: Box, b: Box) => sharedArea(a, b) / (areaOf(a) + areaOf(b) - sharedArea(a, b) || 1);

export const nameOf = ({ name, role, text, label }: Element) => ({ name, role, text: text ?? label ?? null });

export interface Rates {
  pixelRate: number;
  contentRate: number;
  domRate: number | null;
}
