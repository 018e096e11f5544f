import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import sharp from 'sharp';
import { english, say } from '../../../core/messages/index.ts';
import type { Message } from '../../../core/messages/message.ts';
import { causeOf, Problem } from '../../../core/messages/problem.ts';
import type { Capture, Size } from './comparison.ts';
import { MAX_IMAGE_BYTES, MAX_PIXELS } from './view.ts';

export interface Pixels extends Size {
  /** RGBA */
  data: Buffer;
}

/** An upright sRGB PNG of a PNG, JPEG or WebP. `name` is what messages call it. */
export async function decodeImage(bytes: Buffer, name: Message): Promise<Capture> {
  const info =
    bytes.length > 0 &&
    (await sharp(bytes, { limitInputPixels: false })
      .metadata()
      .catch(() => null));
  if (!info || !['png', 'jpeg', 'webp'].includes(info.format))
    throw new Problem(422, 'not_an_image', say.browser.notAnImage({ name }));
  if (info.width * info.height > MAX_PIXELS)
    throw new Problem(
      422,
      'image_too_large',
      say.browser.tooManyPixels({ name, width: info.width, height: info.height }),
    );
  const png = await sharp(bytes)
    .autoOrient()
    .toColourspace('srgb')
    .png()
    .toBuffer()
    .catch((error) =>
      Promise.reject(new Problem(422, 'not_an_image', say.browser.imageDamaged({ name, cause: causeOf(error) }))),
    );
  // Design tools say the scale in the name, and macOS in the density.
  const scale = Number(/@([1-4](?:\.\d)?)x\b/i.exec(english(name))?.[1] ?? (info.density === 144 ? 2 : 0)) || null;
  return { png, scale, viewport: null, elements: null, context: null, isLossy: info.format !== 'png' };
}

export async function readImage(path: string): Promise<Capture> {
  if ((await stat(path)).size > MAX_IMAGE_BYTES)
    throw new Problem(422, 'image_too_large', say.browser.imageTooLarge({ path: basename(path) }));
  return decodeImage(await readFile(path), basename(path));
}

export async function sizeOf(png: Buffer): Promise<Size> {
  const { width, height } = await sharp(png).metadata();
  return { width, height };
}

/** `shrink` divides both sides, for an export at a higher scale than what it is compared with. */
export async function pixelsOf(png: Buffer, shrink = 1): Promise<Pixels> {
  const image = sharp(png).ensureAlpha();
  if (shrink !== 1) image.resize({ width: Math.max(1, Math.round((await sizeOf(png)).width / shrink)) });
  const { data, info } = await image.raw({ depth: 'uchar' }).toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

export const pngOf = ({ data, width, height }: Pixels) =>
  sharp(data, { raw: { width, height, channels: 4 }, limitInputPixels: false })
    .png()
    .toBuffer();
