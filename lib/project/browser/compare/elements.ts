// The DOM rate: pairs the baseline's elements with the page's by what they look like, never by how they are nested.
import {
  areaOf,
  type Box,
  type Difference,
  type Element,
  nameOf,
  overlapOf,
  rateOf,
  sharedArea,
} from './comparison.ts';

const MAX_DIFFERENCES = 200;
/** In CSS pixels. Figma lays text out a little differently from a browser. */
const TOLERANCE = { box: 1, frameOfText: 3 };
/** What each aspect counts for, in a pair's score and in the ranking of differences. */
const WEIGHTS = { text: 6, style: 4, role: 3, size: 2, position: 1.5 };

type Aspect = keyof typeof WEIGHTS;
type Change = Difference['changes'][number] & { aspect: Aspect };

const wordsOf = ({ text, label }: Element) => (text ?? label ?? '').toLowerCase();
const round = (value: number) => Math.round(value * 10) / 10;
const place = ({ x, y }: Box) => `${round(x)}, ${round(y)}`;
const size = ({ width, height }: Box) => `${round(width)} × ${round(height)}`;
const sameSize = (a: Box, b: Box) =>
  Math.max(Math.abs(a.width - b.width), Math.abs(a.height - b.height)) <= TOLERANCE.box;

function samePlace({ box: a, isFrameOfText }: Element, { box: b }: Element): boolean {
  if (!isFrameOfText) return Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) <= TOLERANCE.box;
  const aligned = (offset: number, slack: number) =>
    [0, 0.5, 1].some((share) => Math.abs(offset + slack * share) <= TOLERANCE.frameOfText);
  return aligned(a.x - b.x, a.width - b.width) && aligned(a.y - b.y, a.height - b.height);
}

/** Colours may be off by rounding, and lengths by less than a pixel. */
function sameValue(a: string, b: string): boolean {
  if (a.endsWith('px') && b.endsWith('px')) return Math.abs(Number.parseFloat(a) - Number.parseFloat(b)) <= 0.5;
  if (!a.startsWith('#') || !b.startsWith('#')) return a.toLowerCase() === b.toLowerCase();
  const channel = (colour: string, at: number) => Number.parseInt(colour.slice(at, at + 2) || 'ff', 16);
  return [1, 3, 5, 7].every((at) => Math.abs(channel(a, at) - channel(b, at)) <= 2);
}

/** What differs, and the pair's score from 0 to 1 over the aspects that the baseline says anything about. */
function comparePair(wanted: Element, found: Element): { changes: Change[]; score: number } {
  const changes: Change[] = [];
  let [possible, lost] = [0, 0];
  const check = (aspect: Aspect, property: string, expected: string, actual: string, isSame: boolean, share = 1) => {
    possible += WEIGHTS[aspect] * share;
    if (isSame) return;
    lost += WEIGHTS[aspect] * share;
    changes.push({ aspect, property, expected, actual });
  };
  for (const aspect of ['text', 'role'] as const) {
    const [expected, actual] = [wanted[aspect], found[aspect] ?? ''];
    if (expected !== null) check(aspect, aspect, expected, actual, expected === actual);
  }
  const styles = Object.entries(wanted.style).filter(([property]) => property in found.style);
  for (const [property, expected] of styles) {
    const actual = found.style[property] ?? '';
    check('style', property, expected, actual, sameValue(expected, actual), 1 / styles.length);
  }
  if (wanted.kind !== 'background') {
    if (!wanted.isFrameOfText)
      check('size', 'size', size(wanted.box), size(found.box), sameSize(wanted.box, found.box));
    check('position', 'position', place(wanted.box), place(found.box), samePlace(wanted, found));
  }
  return { changes, score: possible === 0 ? 1 : 1 - lost / possible };
}

/** How likely two elements are the same one. 0 when nothing speaks for it. */
function likeness(wanted: Element, found: Element): number {
  if (wanted.kind !== found.kind) return 0;
  const [a, b] = [wanted.box, found.box];
  const sameWords = wordsOf(wanted) !== '' && wordsOf(wanted) === wordsOf(found);
  const within = wanted.kind === 'text' ? sharedArea(a, b) / (Math.min(areaOf(a), areaOf(b)) || 1) : 0;
  const overlap = Math.max(overlapOf(a, b), 0.8 * within);
  const isTwin = wanted.kind === 'box' && !wanted.isOptional && sameSize(a, b);
  if (!sameWords && !isTwin && overlap < (wanted.isOptional ? 0.8 : 0.3) && wanted.kind !== 'background') return 0;
  const distance = Math.hypot(a.x - b.x, a.y - b.y);
  return (
    (sameWords ? 4 : 0) +
    overlap +
    2 * comparePair(wanted, found).score +
    1 / (1 + distance / 100) -
    (wanted.isOptional ? 1.5 : 0)
  );
}

function pairUp(expected: Element[], actual: Element[]): Map<Element, Element> {
  const candidates = expected.flatMap((wanted) =>
    actual.flatMap((found) => {
      const likely = likeness(wanted, found);
      return likely > 0 ? [{ wanted, found, likely }] : [];
    }),
  );
  const [pairs, taken] = [new Map<Element, Element>(), new Set<Element>()];
  for (const { wanted, found } of candidates.sort((a, b) => b.likely - a.likely)) {
    if (pairs.has(wanted) || taken.has(found)) continue;
    pairs.set(wanted, found);
    taken.add(found);
  }
  return pairs;
}

export function compareElements(
  expected: Element[],
  actual: Element[],
): { domRate: number; differences: Difference[] } {
  const pairs = pairUp(expected, actual);
  const listed: (Difference & { weight: number })[] = [];
  const list = (kind: Difference['kind'], element: Element, changes: Change[]) => {
    // One missing element moves all that follows it, so what has only moved comes last, the topmost first.
    const weight = kind === 'different' ? Math.max(...changes.map(({ aspect }) => WEIGHTS[aspect])) : 10;
    listed.push({
      kind,
      ...nameOf(element),
      box: element.box,
      changes: changes.map(({ aspect, ...change }) => change),
      weight,
    });
  };
  let [score, count] = [0, 0];
  for (const wanted of expected) {
    const found = pairs.get(wanted);
    const pair = found && comparePair(wanted, found);
    // A background that both share says as little here as it does in the content rate.
    if (pair ? wanted.kind === 'background' && pair.score === 1 : wanted.isOptional) continue;
    count += 1;
    score += pair?.score ?? 0;
    if (!found || !pair) list('missing', wanted, []);
    else if (pair.changes.length > 0) list('different', found, pair.changes);
  }

  const [taken, closed] = [new Set(pairs.values()), expected.filter(({ hidesParts }) => hidesParts)];
  for (const found of actual) {
    const mayBeAPart = closed.some(({ box }) => sharedArea(box, found.box) >= 0.9 * areaOf(found.box));
    if (taken.has(found) || mayBeAPart || found.kind === 'background') continue;
    count += 1;
    list('extra', found, []);
  }
  listed.sort((a, b) => b.weight - a.weight || a.box.y - b.box.y || a.box.x - b.box.x);
  const differences = listed.slice(0, MAX_DIFFERENCES).map(({ weight, ...difference }) => difference);
  return { domRate: rateOf(score, count), differences };
}
