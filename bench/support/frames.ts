import type { Locator } from '@playwright/test';
import { percentile } from './figures.ts';

const [FRAMES, REPEATS] = [300, 3];

/** The milliseconds between frames while an element scrolls by `step` pixels in each. */
const framesOf = (box: Locator, step: number) =>
  box.evaluate(
    async (element, [pixels = 0, frames = 0]) => {
      const times: number[] = [];
      for (let frame = 0; frame <= frames; frame += 1) {
        times.push(await new Promise(requestAnimationFrame));
        element.scrollTop = (frame * pixels) % (element.scrollHeight - element.clientHeight);
      }
      return times.slice(1).map((time, index) => time - (times[index] ?? 0));
    },
    [step, FRAMES],
  );

export async function printScrolling(name: string, box: Locator, step: number): Promise<void> {
  const frames: number[] = [];
  for (let repeat = 0; repeat < REPEATS; repeat += 1) frames.push(...(await framesOf(box, step)));
  const at = (share: number) => percentile(frames, share).toFixed(1);
  console.log(`${name}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms`);
}
