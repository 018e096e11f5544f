import type { Run } from './state/run.ts';

/** The first numbered key that no task has, nor had before the run was taken up from its folder. */
export function freeKey({ tasks, landedBefore }: Run, stem: string, first = 1): string {
  for (let round = first; ; round += 1) {
    const key = `${stem}${round}`;
    if (!(key in landedBefore) && !tasks.some((task) => task.key === key)) return key;
  }
}
