import type { Scenario } from '../rules/run.ts';
import { headingsOf } from './outline.ts';

const ID = /^(?:\d+[.)]\s*)?[[(]?QA[-_ ‐-―]?(\d+)[\])]?[\s:.\-–—]*(.*)$/is;

/** The id that a title starts with, in its usual form: `qa-1` and `[QA 01]` are both `QA-01`. */
export function scenarioIdOf(title: string): string | null {
  const number = ID.exec(title.normalize('NFKC').trim())?.[1];
  return number === undefined ? null : `QA-${String(Number(number)).padStart(2, '0')}`;
}

export function parseScenarios(text: string): Scenario[] {
  return headingsOf(text).flatMap((heading) => {
    const id = scenarioIdOf(heading);
    return id ? [{ id, title: ID.exec(heading.normalize('NFKC'))?.[2] ?? '' }] : [];
  });
}
