import type { Scenario } from '../rules/run.ts';
import { outlineOf } from './outline.ts';

const ID = /^(?:\d+[.)]\s*)?[[(]?QA[-_ ‐-―]?(\d+)[\])]?[\s:.\-–—]*(.*)$/is;
const MAX_NAME = 80;

/** The id that a title starts with, in its usual form: `qa-1` and `[QA 01]` are both `QA-01`. */
export function scenarioIdOf(title: string): string | null {
  const number = ID.exec(title.normalize('NFKC').trim())?.[1];
  return number === undefined ? null : `QA-${String(Number(number)).padStart(2, '0')}`;
}

/** The names after a label, on lines such as `- **Features:** cart, orders`. */
function listed(lines: string[], label: RegExp): string[] {
  const names = lines.flatMap((line) => {
    const [, head = '', rest = ''] =
      /^(?:[\s>+•-]|\d+[.)])*([^:]{1,20}):(.*)/.exec(line.normalize('NFKC').replace(/[*`]|__/g, '')) ?? [];
    return label.test(head.trim()) ? rest.replace(/\(.*?\)/g, '').split(/[,;]/) : [];
  });
  return names.map((name) => name.trim().replace(/\.$/, '').slice(0, MAX_NAME)).filter(Boolean);
}

export function parseScenarios(text: string): Scenario[] {
  const { lines, headings } = outlineOf(text);
  const found = headings.flatMap(({ text: heading, line }) => {
    const id = scenarioIdOf(heading);
    return id ? [{ id, title: ID.exec(heading.normalize('NFKC'))?.[2] ?? '', line }] : [];
  });
  return found.map(({ id, title, line }, index) => {
    const features = listed(lines.slice(line, found[index + 1]?.line), /^(features?|기능)$/i);
    return { id, title, ...(features.length > 0 && { features }) };
  });
}

/** What the parser took for a feature, and the planner says is none. */
export const parseNonFeatures = (text: string) => listed(outlineOf(text).lines, /^not (a )?features?$/i);
