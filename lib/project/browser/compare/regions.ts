import {
  areaOf,
  type Box,
  type Difference,
  type Element,
  nameOf,
  overlapOf,
  type Region,
  sharedArea,
} from './comparison.ts';
import type { PixelComparison } from './pixels.ts';

/** Differing pixels in neighbouring cells of this size, in CSS pixels, are one region: so are the words of a line. */
const CELL = 8;
const MAX_REGIONS = 30;

interface Patch {
  left: number;
  top: number;
  right: number;
  bottom: number;
  pixels: number;
}

function grow(patch: Patch, other: Patch): Patch {
  patch.left = Math.min(patch.left, other.left);
  patch.top = Math.min(patch.top, other.top);
  patch.right = Math.max(patch.right, other.right);
  patch.bottom = Math.max(patch.bottom, other.bottom);
  patch.pixels += other.pixels;
  return patch;
}

function patchesOf({ mask, width }: PixelComparison, cell: number): Patch[] {
  // An empty column on the right keeps a row's end from touching the next row's start.
  const columns = Math.ceil(width / cell) + 1;
  const cells = new Map<number, Patch>();
  for (let at = mask.indexOf(1); at >= 0; at = mask.indexOf(1, at + 1)) {
    const [x, y] = [at % width, Math.floor(at / width)];
    const [key, dot] = [
      Math.floor(y / cell) * columns + Math.floor(x / cell),
      { left: x, top: y, right: x + 1, bottom: y + 1, pixels: 1 },
    ];
    const known = cells.get(key);
    if (known) grow(known, dot);
    else cells.set(key, dot);
  }
  const around = [-1, 0, 1].flatMap((row) => [-1, 0, 1].map((column) => row * columns + column));
  const patches: Patch[] = [];
  for (const [first, patch] of cells) {
    cells.delete(first);
    const reached = [first];
    for (const key of reached) {
      for (const next of around.map((step) => key + step)) {
        const neighbour = cells.get(next);
        if (!neighbour) continue;
        grow(patch, neighbour);
        cells.delete(next);
        reached.push(next);
      }
    }
    patches.push(patch);
  }
  return patches;
}

/** The element that a region is most like: it covers much of the region, and little else. */
function elementUnder(box: Box, elements: Element[] | null): Region['element'] {
  const fit = (element: Element) => overlapOf(box, element.box) * (sharedArea(box, element.box) / areaOf(box)) ** 2;
  const best = elements?.reduce<Element | null>(
    (found, one) => (fit(one) > (found ? fit(found) : 0) ? one : found),
    null,
  );
  return best ? nameOf(best) : null;
}

/**
 * A missing element moves all that follows it, and the region spans them all. So where the elements are known to
 * differ, the region is tied to the likeliest cause that lies within it.
 */
function causeWithin(box: Box, differences: Difference[]): Difference | undefined {
  return differences.find((one) => sharedArea(box, one.box) >= 0.9 * areaOf(one.box));
}

export interface Sides {
  expected: Element[] | null;
  actual: Element[] | null;
  differences: Difference[];
}

export function regionsOf(pixels: PixelComparison, scale: number, { expected, actual, differences }: Sides): Region[] {
  return patchesOf(pixels, Math.max(1, Math.round(CELL * scale)))
    .sort((a, b) => b.pixels - a.pixels)
    .slice(0, MAX_REGIONS)
    .map(({ left, top, right, bottom, pixels }) => {
      const [x, y] = [Math.floor(left / scale), Math.floor(top / scale)];
      const box = { x, y, width: Math.ceil(right / scale) - x, height: Math.ceil(bottom / scale) - y };
      const cause = causeWithin(box, differences);
      const place = cause?.box ?? box;
      const named = cause && { name: cause.name, role: cause.role, text: cause.text };
      return {
        ...box,
        pixels,
        element: (cause?.kind !== 'missing' && named) || elementUnder(place, actual),
        expected: (cause?.kind === 'missing' && named) || elementUnder(place, expected),
      };
    });
}
