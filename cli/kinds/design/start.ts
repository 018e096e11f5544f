import { resolve } from 'node:path';
import { absolute } from '../../compare.ts';
import { type RunOptions, startAndFollow } from '../../start.ts';

interface DesignOptions extends RunOptions {
  dir: string;
  baseline?: string;
  route?: string;
  selector?: string;
  viewport?: object;
  scale?: number;
  maxIterations?: number;
}

export function design(options: DesignOptions): Promise<number> {
  const { dir, baseline, route, selector, viewport, scale, maxIterations } = options;
  const own = { route, selector, viewport, scale, maxIterations, baseline: baseline && absolute(baseline) };
  return startAndFollow({ kind: 'design', dir: resolve(dir), ...own }, options);
}
