import type { Step } from '../../core/rules/continuation/self-driving.ts';
import { essenceOf, squeezed } from './loose.ts';
import { isDone, isOpen, outlineOf, stepsOf } from './outline.ts';

const BULLET = String.raw`[ \t]*(?:[-*+•]|\d+[.)])?[ \t]*`;
const MARK = '[✅✔✓☑☒]\ufe0f?';
const WORD = '(?:done|completed?|완료)';
/** A sign or a word in place of the box, or an empty box on a line that is marked or struck through. */
const TICKED = [
  new RegExp(String.raw`^(${BULLET})(?:${MARK}|\[(?:${WORD}|\*|\+)\])[ \t]*(?:\[[ x]?\][ \t]*)?(.+)`, 'gimu'),
  new RegExp(
    String.raw`^(${BULLET})\[ ?\][ \t]*(?:${MARK}[ \t]*(.+)|~~(.+)~~[ \t]*$|(.+?)[ \t]*(?:${MARK}|\(${WORD}\))[ \t]*$)`,
    'gimu',
  ),
  new RegExp(String.raw`^(${BULLET})~~\[[ x]?\][ \t]*(.+)~~[ \t]*$`, 'gimu'),
];

const boxed = (text: string) =>
  TICKED.reduce((all, form) => all.replace(form, (_, bullet, ...parts) => `${bullet}[x] ${parts.find(Boolean)}`), text);

/** A task's steps as its section now has them. Deleting a step's line does not finish it: only a tick does. */
export function ticksIn(section: string, steps: Step[]): Step[] {
  const [plain = [], marked = []] = [String, boxed].map((read) => stepsOf(read(squeezed(section))));
  const isTicked = (text: string, step: Step) => step.done && essenceOf(step.text).startsWith(essenceOf(text));
  // Agents add remarks to a line as they tick it, so a step is known by its place unless lines have come or gone.
  return steps.map(({ text }, index) => {
    // A mark that the step was written with is no tick.
    const written = boxed(`[ ] ${text}`).startsWith('[x]') ? plain : marked;
    const done = written.length === steps.length ? written[index]?.done : written.some((step) => isTicked(text, step));
    return { text, done: done ?? false };
  });
}

/** A section as it was written, with the steps ticked that are done. */
export function withTicks(section: string, steps: Step[]): string {
  const boxes = outlineOf(section)
    .checkboxes.flatMap((box) => [box, ...box.nested])
    .filter((box) => isDone(box) || isOpen(box));
  const done = new Set(boxes.flatMap(({ line }, index) => (steps[index]?.done ? line : [])));
  return section
    .split('\n')
    .map((text, line) => (done.has(line) ? text.replace(/\[[^\]]*\]/, '[x]') : text))
    .join('\n');
}
