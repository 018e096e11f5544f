import { type RefObject, useEffect, useState } from 'react';
import type { PlannedJson } from '../../../lib/kinds/milestone/json.ts';

function pathOf(frame: HTMLElement, tasks: PlannedJson[]): string {
  const origin = frame.getBoundingClientRect();
  const cards = [...frame.querySelectorAll<HTMLElement>('[data-planned]')];
  const boxes = new Map(cards.map((card) => [card.dataset.planned, card.getBoundingClientRect()]));
  const curves = tasks.flatMap(({ key, dependsOn }) =>
    dependsOn.map((on) => {
      const [from, to] = [boxes.get(on), boxes.get(key)];
      if (!from || !to) return '';
      const [x1, x2] = [from, to].map((box) => box.left + box.width / 2 - origin.left);
      const [y1, y2] = [from.bottom - origin.top - 1, to.top - origin.top - 1];
      return `M${x1} ${y1}C${x1} ${y2 - 12} ${x2} ${y1 + 6} ${x2} ${y2 - 6}v6m-4 -5l4 5l4 -5`;
    }),
  );
  return curves.join('');
}

/** Arrows behind the cards. Each card also says in words what it waits for, which is all that a phone shows. */
export function EdgeLines({ frame, tasks }: { frame: RefObject<HTMLElement | null>; tasks: PlannedJson[] }) {
  const [path, setPath] = useState('');
  useEffect(() => {
    const element = frame.current;
    if (!element) return;
    const observer = new ResizeObserver(() => setPath(pathOf(element, tasks)));
    observer.observe(element);
    return () => observer.disconnect();
  }, [frame, tasks]);
  return (
    <svg aria-hidden="true" className="pointer-events-none absolute inset-0 size-full max-sm:hidden">
      <path d={path} fill="none" strokeWidth={1.25} className="stroke-quiet/70" />
    </svg>
  );
}
