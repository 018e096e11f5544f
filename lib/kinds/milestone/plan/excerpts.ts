import { outlineOf } from '../../../project/plans/outline.ts';
import type { PhaseName } from '../schema.ts';
import { phasesOver } from './checklist/phase-headings.ts';

const MAX_LENGTH = 6000;
/** A document this short is given whole when no part of it stands out. */
const SHORT = 2000;
const COMMON = /^(the|and|for|with|from|that|add|create|implement|구현|추가|작성|기능)$/;

interface Subject {
  key: string;
  title: string;
  files: string[];
}

const wordsOf = (text: string) =>
  [...new Set(text.match(/[a-z0-9]{3,}|[가-힣]{2,}/g))].filter((word) => !COMMON.test(word));

/** The parts of a document that concern an item: those that name it or its files, and the lead of its phase. */
export function excerptOf(document: string, item: Subject, phase: PhaseName): string {
  const { lines, headings } = outlineOf(document);
  const owners = phasesOver(headings);
  const lower = (text: string) => text.normalize('NFC').toLowerCase();
  const parts = [{ level: 0, text: '', line: 0 }, ...headings].map((heading, index) => {
    const text = lines.slice(heading.line, headings[index]?.line).join('\n').trim();
    const owner = owners[index - 1];
    // A plain number counts chapters, and a "Task 2" is not the plan's second phase.
    const phase = owner && owner.rank > 1 ? owner : null;
    const opensPhase = phase?.line === heading.line;
    return { text, level: heading.level, head: lower(heading.text), body: lower(text), phase, opensPhase };
  });

  const [title, words] = [lower(item.title), wordsOf(lower(item.title.replace(/\S*[/.]\w\S*/g, '')))];
  const names = [...item.files.map(lower), ...(/^[A-Z]/.test(item.key) ? [lower(item.key)] : [])];
  const share = (text: string) => words.filter((word) => text.includes(word)).length / Math.max(1, words.length);
  /** The heading that the parts under it share their score with. */
  let above = { level: Infinity, score: 0 };
  const scored = parts.map((part) => {
    const isOurs = part.phase?.number === phase.id.replace(/_.*/, '');
    const byHeading = part.level > 1 && share(part.head) >= 0.5 ? 3 + 4 * share(part.head) : 0;
    if (part.level <= above.level) above = { level: byHeading ? part.level : Infinity, score: byHeading };
    const byName = part.body.includes(title) || names.some((name) => part.body.includes(name)) ? 4 : 0;
    const score = Math.max(above.score, byHeading) + byName + (share(part.body) > 0.5 ? 2 : 0);
    return { ...part, score: part.phase && !isOurs ? 0 : score + (isOurs && part.opensPhase ? 3 : 0) };
  });

  let room = MAX_LENGTH;
  const kept = new Map<object, string>();
  for (const part of scored.filter(({ score }) => score > 0).toSorted((a, b) => b.score - a.score)) {
    if (kept.size > 0 && part.text.length > room) continue;
    kept.set(part, part.text.slice(0, room));
    room -= Math.min(room, part.text.length);
  }
  if (kept.size > 0) return scored.flatMap((part) => kept.get(part) ?? []).join('\n\n');
  const general = parts.filter((part) => !part.phase && part.text).map(({ text }) => text);
  return (document.length <= SHORT ? general : general.slice(0, 1)).join('\n\n').slice(0, SHORT);
}
