// How a page is looked at, and the limits on that.

import { z } from 'zod';

export const MAX_IMAGE_BYTES = 25 * 1024 * 1024;
export const MAX_PIXELS = 50_000_000;
export const DEFAULT_VIEWPORT = { width: 1280, height: 800 };

export interface ViewOptions {
  /** Compares only the first element that matches. */
  selector?: string;
  viewport?: { width: number; height: number };
  /** Of an exported image: 2 for a 2× export. */
  scale?: number;
}

const side = z.int().min(50).max(7000);

export const viewSchema = z.object({
  selector: z
    .string()
    .trim()
    .min(1)
    .max(1000)
    .optional()
    .describe('A CSS selector: only the first element that matches is compared.'),
  viewport: z
    .strictObject({ width: side, height: side })
    .optional()
    .describe("By default the baseline's size, or 1280 × 800."),
  scale: z
    .number()
    .min(0.5)
    .max(4)
    .optional()
    .describe('Of an exported image: 2 for a 2× export. By default it is worked out.'),
});
