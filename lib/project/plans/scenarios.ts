import type { Scenario } from '../../core/rules/state/tests.ts';
import { squeezed, unwrapped } from './loose.ts';
import { outlineOf, textOf } from './outline.ts';

const QA = String.raw`QA[-_ ‐-―#]{0,2}(\d+)`;
const LEADING = new RegExp(String.raw`^(?:\d+[.)]\s*)?[[(]?${QA}[\])]?[\s:.\-–—|]*(.*)$`, 'is');
const ANYWHERE = new RegExp(String.raw`[[(@]?(?<![a-z])${QA}[\])]?`, 'gi');
/** Other ways to number a scenario. They count only where no id is given. */
const NUMBERED = /^[^\p{L}\p{N}]*(?:(?:qa |test )?scenario|시나리오|TC)[-_ #]*(\d+)(?![.\d]\d)[\s:.)\-–—]*(.*)$/isu;
const FEATURE = /^(features?|기능)$/i;
const TASK = /^(tasks?|sections?|작업|태스크)$/i;
/** Where a line goes on with the other label, as in `Feature: cart · Task: 02-cart`. */
const NEXT_LABEL = /[,;|/·—–-] ?(?=(?:features?|tasks?|기능|작업) ?:)/i;
const MAX_NAME = 80;

const idOf = (number: string) => `QA-${String(Number(number)).padStart(2, '0')}`;

/** In their usual form: `qa-1` and `[QA 01]` are both `QA-01`. */
export const scenarioIdsIn = (text: string) => [
  ...new Set([...text.normalize('NFKC').matchAll(ANYWHERE)].map(([, number = '']) => idOf(number))),
];

/** The scenario that a title names: by the id that it starts with, else by the only one in it, else by a number. */
function named(typed: string): { id: string; title: string; rank: number } | null {
  const text = typed.normalize('NFKC').trim();
  const [, number, title = ''] = LEADING.exec(text) ?? [];
  if (number) return { id: idOf(number), title, rank: 0 };
  const [id, ...others] = scenarioIdsIn(text);
  const rest = text
    .replace(ANYWHERE, '')
    .replace(/^[^\p{L}\p{N}]*((scenario|시나리오)\s*\d*\s*[:.\-–—])?|[\s:\-–—]+$/giu, '');
  if (id) return others.length === 0 ? { id, title: rest.trim(), rank: 1 } : null;
  const [, counted, words = ''] = NUMBERED.exec(text) ?? [];
  return counted ? { id: idOf(counted), title: words, rank: 1 } : null;
}

/** A pattern for every title that may name the scenario. */
export const titlesOf = (id: string) => String.raw`(?:QA|TC|scenario|시나리오)[^\w]*_?0*${Number(id.slice(3))}(?!\d)`;

export const scenarioIdOf = (title: string) => named(title)?.id ?? null;

/** The names after a label, on lines such as `- **Features:** cart, orders`. */
function listed(lines: string[], label: RegExp): string[] {
  const fields = lines.flatMap((line) =>
    line
      .normalize('NFKC')
      .replace(/[*`]|__/g, '')
      .split(NEXT_LABEL),
  );
  const names = fields.flatMap((field) => {
    const [, head = '', rest = ''] = /^(?:[\s>+•-]|\d+[.)])*([^:]{1,20}):(.*)/.exec(field) ?? [];
    return label.test(head.trim()) ? rest.replace(/\(.*?\)/g, '').split(/[,;]/) : [];
  });
  return names.map((name) => name.trim().replace(/\.$/, '').slice(0, MAX_NAME)).filter(Boolean);
}

/** Where each scenario begins. A plainer naming of an id outranks the others, which are then mentions of it. */
function startsIn(text: string) {
  const { lines, headings, isCode } = outlineOf(unwrapped(squeezed(text)));
  const inHeadings = headings.flatMap(({ text: heading, line }) => {
    const found = named(heading);
    return found ? [{ ...found, line }] : [];
  });
  // A line in bold stands for a heading. So does an item of a list or a row of a table, in a file that has neither.
  const inLines = lines.flatMap((typed, line) => {
    const isBold = /^\s*(\*\*|__)/.test(typed);
    if (isCode(line) || !/QA/i.test(typed) || (!isBold && inHeadings.length > 0)) return [];
    const found = named(textOf(typed.replace(/^[\s|]*([-*+] +(\[.?\] )?)?/, '')));
    return found?.rank === 0
      ? [{ ...found, title: found.title.replace(/\s*\|.*/, ''), line, rank: isBold ? 2 : 3 }]
      : [];
  });
  const best = new Map(
    [...inHeadings, ...inLines].toSorted((a, b) => b.rank - a.rank || b.line - a.line).map((one) => [one.id, one]),
  );
  const starts = [...inHeadings, ...inLines].filter((one) => one.rank === 0 || best.get(one.id) === one);
  return { lines, headings, starts: starts.sort((a, b) => a.line - b.line) };
}

export function parseScenarios(text: string): Scenario[] {
  const { lines, starts } = startsIn(text);
  return starts.map(({ id, title, line }, index) => {
    const features = listed(lines.slice(line, starts[index + 1]?.line), FEATURE);
    return { id, title, ...(features.length > 0 && { features }) };
  });
}

/** By scenario: the tasks that its `Task:` line names, as they are written. */
export function tasksOfScenarios(text: string): Map<string, string[]> {
  const { lines, starts } = startsIn(text);
  return new Map(starts.map(({ id, line }, index) => [id, listed(lines.slice(line, starts[index + 1]?.line), TASK)]));
}

/** The file without these scenarios, and with a line that says which features are no longer to be proved. */
export function withoutScenarios(text: string, ids: string[], features: string[]): string {
  const { lines, starts } = startsIn(text);
  const kept = starts.flatMap(({ id, line }, index) =>
    ids.includes(id) ? [] : lines.slice(line, starts[index + 1]?.line),
  );
  const dropped = features.length > 0 ? [`Not a feature: ${features.join(', ')}`, ''] : [];
  return [...dropped, ...lines.slice(0, starts[0]?.line), ...kept].join('\n');
}

/** The headings that have a `Feature:` line as a scenario does, and no id. */
export function unnamedScenarios(text: string): string[] {
  const { lines, headings, starts } = startsIn(text);
  const depth = Math.max(
    2,
    ...headings.filter(({ line }) => starts.some((one) => one.line === line)).map(({ level }) => level),
  );
  return headings.flatMap(({ text: heading, line, level }, index) => {
    const end = headings[index + 1]?.line ?? lines.length;
    const isOwn = !starts.some((one) => one.line >= line && one.line < end) && (level === depth || starts.length === 0);
    return isOwn && listed(lines.slice(line + 1, end), FEATURE).length > 0 ? [heading] : [];
  });
}

/** What the parser took for a feature, and the planner says is none. */
export const parseNonFeatures = (text: string) => listed(outlineOf(text).lines, /^(not (a )?features?|기능 ?아님)$/i);
