import pixelmatch from 'pixelmatch';
import { rateOf, type Size } from './comparison.ts';
import type { Pixels } from './images.ts';

/** Low enough to tell a light grey card from a white page. Compression needs more room. */
const THRESHOLD = { exact: 0.03, lossy: 0.1 };
/** How far a channel must be from the background's for its pixel to be content. */
const CONTENT_DISTANCE = 12;
const WHITE = 0xffffff;

export interface PixelComparison extends Size {
  pixelRate: number;
  contentRate: number;
  /** 1 for each pixel that differs. */
  mask: Uint8Array;
  /** The baseline faded, with those pixels in red. */
  diff: Pixels;
}

const colourAt = ({ data }: Pixels, pixel: number) => data.readUIntBE(pixel * 4, 3);
const channelOf = (colour: number, channel: number) => (colour >> (16 - 8 * channel)) & 255;

function crop(image: Pixels, { width, height }: Size): Pixels {
  const data = Buffer.alloc(width * height * 4);
  for (let y = 0; y < height; y += 1)
    image.data.copy(data, y * width * 4, y * image.width * 4, (y * image.width + width) * 4);
  return { data, width, height };
}

/** Of the pixels that count, from an even sample of them. */
function commonestColour(image: Pixels, counts: (pixel: number) => boolean): number | null {
  const [times, pixels] = [new Map<number, number>(), image.width * image.height];
  let best: number | null = null;
  for (let pixel = 0; pixel < pixels; pixel += 1 + 2 * Math.floor(pixels / 500_000)) {
    if (!counts(pixel)) continue;
    const colour = colourAt(image, pixel);
    times.set(colour, (times.get(colour) ?? 0) + 1);
    if (best === null || (times.get(colour) ?? 0) > (times.get(best) ?? 0)) best = colour;
  }
  return best;
}

function flatten({ data }: Pixels, colour: number): void {
  for (let at = 0; at < data.length; at += 4) {
    const alpha = (data[at + 3] ?? 255) / 255;
    if (alpha === 1) continue;
    for (let channel = 0; channel < 3; channel += 1)
      data[at + channel] = Math.round((data[at + channel] ?? 0) * alpha + channelOf(colour, channel) * (1 - alpha));
    data[at + 3] = 255;
  }
}

/** Both are laid at the top left, unstretched. What only one of them covers differs. */
export function comparePixels(baseline: Pixels, target: Pixels, isLossy: boolean): PixelComparison {
  const shared = { width: Math.min(baseline.width, target.width), height: Math.min(baseline.height, target.height) };
  const [a, b] = [crop(baseline, shared), crop(target, shared)];
  flatten(b, WHITE);
  // Where the design is transparent, the page's own background is meant to show.
  flatten(a, commonestColour(b, (pixel) => a.data[pixel * 4 + 3] === 0) ?? WHITE);
  const marks = Buffer.alloc(a.data.length);
  const threshold = isLossy ? THRESHOLD.lossy : THRESHOLD.exact;
  pixelmatch(a.data, b.data, marks, shared.width, shared.height, { threshold, diffMask: true });
  const differs = (pixel: number) => marks[pixel * 4 + 3] !== 0;

  const background = commonestColour(b, (pixel) => !differs(pixel)) ?? WHITE;
  const distance = (data: Buffer, pixel: number, channel: number) =>
    Math.abs((data[pixel * 4 + channel] ?? 0) - channelOf(background, channel));
  const isContent = ({ data }: Pixels, pixel: number) =>
    Math.max(distance(data, pixel, 0), distance(data, pixel, 1), distance(data, pixel, 2)) > CONTENT_DISTANCE;

  const [width, height] = [Math.max(baseline.width, target.width), Math.max(baseline.height, target.height)];
  const mask = new Uint8Array(width * height);
  const data = Buffer.alloc(width * height * 4, 255);
  let [differing, same, sameContent] = [0, 0, 0];
  for (let y = 0; y < height; y += 1) {
    for (let x = 0; x < width; x += 1) {
      const [pixel, at] = [y * shared.width + x, y * width + x];
      const isShared = x < shared.width && y < shared.height;
      if (isShared && !differs(pixel)) {
        same += 1;
        if (isContent(a, pixel) && isContent(b, pixel)) sameContent += 1;
        data.writeUIntBE(Math.round(204 + (a.data[pixel * 4 + 1] ?? 0) / 5) * 0x010101, at * 4, 3);
      } else if ((x < baseline.width && y < baseline.height) || (x < target.width && y < target.height)) {
        differing += 1;
        mask[at] = 1;
        data.writeUIntBE(0xe5202e, at * 4, 3);
      }
    }
  }
  const [pixelRate, contentRate] = [rateOf(same, same + differing), rateOf(sameContent, sameContent + differing)];
  return { pixelRate, contentRate, mask, width, height, diff: { data, width, height } };
}
