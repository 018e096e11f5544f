// Plans in which a heading is a task, and the boxes under it are its steps.

import {
  type Checkbox,
  type Heading,
  isDone,
  isOpen,
  type Outline,
  outlineOf,
} from '../../../../project/plans/outline.ts';

const TASK =
  /^[^\p{L}\p{N}[]*(?:\[[ x~]?\]\s*)?(?:(?:task|태스크|작업)[\s#_-]*(?<number>\d{1,4}(?:\.\d{1,3})*[a-z]?)|(?<id>T-?\d{1,6}))(?![a-z0-9])[\s:：.)|·–—-]*/iu;
/** Boxes that have ids of their own are tasks themselves. */
const HAS_ID = /^(\*\*)?\[?T(ASK)?-?\d/i;

export interface TaskHeading extends Checkbox {
  heading: Heading;
  /** As in `2` or `2.1`. */
  number: string | null;
  /** The lines under it, as they were typed. */
  body: string[];
}

export const isTaskHeading = (box: Checkbox): box is TaskHeading => 'heading' in box;

/** The outline's checkboxes, with those under a task's heading gathered into one that stands for it. */
export function withTaskHeadings({ headings, checkboxes, lines }: Outline): Checkbox[] {
  const gathered: Checkbox[] = [];
  let at = 0;
  for (const [index, heading] of headings.entries()) {
    const match = TASK.exec(heading.text.normalize('NFC'));
    if (!match || heading.line < (gathered.at(-1)?.end ?? 0)) continue;
    let next = index + 1;
    while ((headings[next]?.level ?? 0) > heading.level) next += 1;
    const end = headings[next]?.line ?? lines.length;
    const take = (until: number) => {
      const from = at;
      while ((checkboxes[at]?.line ?? Infinity) < until) at += 1;
      return checkboxes.slice(from, at);
    };
    gathered.push(...take(heading.line));
    const hasSubtasks = headings.slice(index + 1, next).some(({ text }) => TASK.test(text));
    const own = hasSubtasks ? [] : take(end);
    const nested = own.flatMap((box) => [box, ...box.nested]).filter((box) => isDone(box) || isOpen(box));
    if (nested.length === 0 || own.some(({ source }) => HAS_ID.test(source))) {
      gathered.push(...own);
      continue;
    }
    const { number = null, id } = match.groups ?? {};
    const title = heading.text.normalize('NFC').slice(match[0].length) || heading.text;
    const source = [id ?? (number?.includes('.') ? number : ''), title].join(' ').trim();
    const body = lines.slice(heading.line + 1, end);
    const [{ blocks = [] } = {}] = outlineOf(
      [`- [ ] ${source}`, '', ...body.map((line) => `  ${line}`)].join('\n'),
    ).checkboxes;
    const task: TaskHeading = {
      line: heading.line,
      end,
      sign: nested.every(isDone) ? 'x' : '',
      source,
      blocks,
      nested,
      heading,
      number,
      body,
    };
    gathered.push(task);
  }
  return [...gathered, ...checkboxes.slice(at)];
}
