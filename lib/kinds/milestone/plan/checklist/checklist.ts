// A plan as people write it: phases, and in each the checkboxes that are its items.

import { createHash } from 'node:crypto';
import type { Step } from '../../../../core/rules/continuation/self-driving.ts';
import { groupBy } from '../../../../core/rules/group-by.ts';
import {
  asSteps,
  type Checkbox,
  type Heading,
  isDone,
  isOpen,
  type Outline,
  outlineOf,
  textOf,
} from '../../../../project/plans/outline.ts';
import type { ItemMark, PhaseName, Warning } from '../../schema.ts';
import { warn } from '../../warnings.ts';
import { isStepForPerson, type Nature, natureOf } from './nature.ts';
import { asPhaseHeading, isNotesHeading, type PhaseHeading, phasesOver } from './phase-headings.ts';
import { isTaskHeading, withTaskHeadings } from './task-headings.ts';

const MAX_TITLE_LENGTH = 200;
const NOT_YOURS = '(A person does this, so leave it.)';

export interface Item {
  /** The task's key: the item's own id where no other has it, else its phase and place, as in `2-3`. */
  key: string;
  /** As in `T004` or `1.2`. */
  id: string | null;
  /** Its number in a numbered list. */
  ordinal: string | null;
  title: string;
  done: boolean;
  /** Marked `[P]`. */
  parallel: boolean;
  nature: Nature;
  /** Without those that are left to a person. */
  steps: Step[];
  forPeople: Checkbox[];
  /** Its Markdown, without its own box. */
  text: string;
  checkbox: Checkbox;
  mark: ItemMark;
}

export interface ChecklistPhase extends PhaseName {
  line: number;
  items: Item[];
}

export interface Checklist {
  phases: ChecklistPhase[];
  /** The lines of the section that notes go into. */
  notes: { line: number; end: number } | null;
  /** Checkboxes that were left out, and why. */
  warnings: Warning[];
}

export const digestOf = (text: string) => createHash('sha256').update(text).digest('hex').slice(0, 16);

/** Of its words alone, so that a formatter's new bullets, indents or wrapping don't make it another item. */
export const digestOfBox = ({ blocks }: Checkbox) =>
  digestOf(
    blocks
      .map(({ source }) => source.replace(/[\s*_\\]/g, ''))
      .join('')
      .normalize('NFC'),
  );

/** Not `ES2022` or `SHA-256`: other letters than T need a leading zero, or a colon or bracket after them. */
const ID = String.raw`T(?:ASK)?-?\d{1,6}[a-z]?|[A-Z]{1,5}-?(?:0\d{1,5}|\d{1,6}(?=[:\]]))|\d+(?:\.\d+)+`;
const LABELS = new RegExp(
  String.raw`^(?:(?:\*\*)?\[?(?<id>${ID})\]?[.:)]?(?:\*\*)?[.:)]?\s+)?(?<tags>(?:(?:\*\*)?\[(?:P\d?|US[\d, US]+)\](?:\*\*)?\s*)*)`,
  'i',
);
const BOLD = /^[^\p{L}\p{N}*_`]{0,8}(\*\*|__)(?<bold>[\s\S]+?)\1(?!\.\w)/u;

/** Its bold text, else its first line. An id and labels in front of it are not part of it. */
function subjectOf(source: string) {
  const firstLine = source.split('\n')[0] ?? '';
  // The id may stand before the bold text or within it.
  const whole = BOLD.exec(source)?.groups?.bold;
  const text = whole && `${whole} `.replace(LABELS, '') ? whole : source;
  const labels = LABELS.exec(text);
  const rest = text.slice(labels?.[0].length);
  const subject = text === whole ? rest : (BOLD.exec(rest)?.groups?.bold ?? rest.split('\n')[0] ?? '');
  const title = textOf(subject)
    .replace(/:$/, '')
    .replace(/ \(depends on [^)]*\)?$/i, '');
  return {
    id: labels?.groups?.id?.toUpperCase() ?? null,
    parallel: /\[P\]/i.test(firstLine),
    title: (title || textOf(source)).normalize('NFC').slice(0, MAX_TITLE_LENGTH),
  };
}

function itemOf(checkbox: Checkbox, lines: string[], typed: string, phase: PhaseName): Item {
  const subject = subjectOf(checkbox.source.slice(0, 10 * MAX_TITLE_LENGTH));
  const open = checkbox.nested.filter(isOpen);
  const forPeople = open.filter(({ source }) => isStepForPerson(textOf(source), source));
  const [first = '', ...rest] = lines
    .slice(checkbox.line, checkbox.end)
    .map((line, at) =>
      forPeople.some((step) => step.line === checkbox.line + at) ? line.replace(/\[[^\]]*\]/, NOT_YOURS) : line,
    );
  const indent = new RegExp(String.raw`^[ \t>]{0,${/^[ \t>]*/.exec(first)?.[0].length}}`);
  const text = [isTaskHeading(checkbox) ? first : first.replace(/\[[^\]]*\]\s*/, ''), ...rest]
    .map((line) => line.replace(indent, ''))
    .join('\n');
  const isLeftToPeople = isTaskHeading(checkbox) && open.length > 0 && forPeople.length === open.length;

  return {
    ...subject,
    key: '',
    ordinal: isTaskHeading(checkbox) ? checkbox.number : (/^\s*(\d+)[.)]/.exec(typed)?.[1] ?? null),
    nature: isLeftToPeople
      ? { is: 'person' }
      : natureOf(subject.title, checkbox.source.slice(0, 10 * MAX_TITLE_LENGTH)),
    forPeople,
    done: isDone(checkbox),
    steps: asSteps(checkbox.nested.filter((step) => !forPeople.includes(step))),
    text: text.trimEnd(),
    checkbox,
    mark: { title: subject.title, digest: digestOfBox(checkbox), phase, nth: 0, inPhase: 1, inFile: 1 },
  };
}

/** Gives each item its key, and records which of several with the same words it is. */
function identify(phases: ChecklistPhase[]): void {
  const all = phases.flatMap(({ items }) => items);
  const [byId, byDigest] = [groupBy(all, ({ id }) => id), groupBy(all, ({ mark }) => mark.digest)];
  for (const { id, items } of phases) {
    for (const [index, item] of items.entries())
      item.key = item.id && byId.get(item.id)?.length === 1 ? item.id : `${id}-${index + 1}`;
    for (const [digest, twins] of groupBy(items, ({ mark }) => mark.digest)) {
      const inFile = byDigest.get(digest)?.length;
      for (const [nth, { mark }] of twins.entries()) Object.assign(mark, { nth, inPhase: twins.length, inFile });
    }
  }
}

/** Where no heading names a phase, a line in bold may. */
function headingsIn({ headings, lines }: Outline, text: string): Outline | null {
  if (headings.some(asPhaseHeading)) return null;
  const isPhase = (line: string) =>
    /^\*\*.+\*\*:?\s*$/.test(line) && asPhaseHeading({ level: 6, line: 0, text: line.replaceAll('**', '') })?.rank;
  return lines.some(isPhase)
    ? outlineOf(text.replace(/^\ufeff/, '').replace(/^.+$/gm, (line) => (isPhase(line) ? `###### ${line}` : line)))
    : null;
}

function notesIn(headings: Heading[], owners: (PhaseHeading | null)[], lineCount: number): Checklist['notes'] {
  const all = headings.filter(isNotesHeading);
  const inPhases = new Set(headings.filter((_, index) => owners[index]));
  const notes = all.findLast((heading) => !inPhases.has(heading)) ?? all.find((one) => one === headings.at(-1));
  if (!notes) return null;
  const next = headings.find(({ line, level }) => line > notes.line && level <= notes.level);
  return { line: notes.line, end: next?.line ?? lineCount };
}

export function parseChecklist(text: string): Checklist {
  const plain = outlineOf(text);
  const outline = headingsIn(plain, text) ?? plain;
  const checkboxes = withTaskHeadings(outline);
  const ofTasks = new Set(
    checkboxes
      .filter(isTaskHeading)
      .flatMap(({ line, end }) => Array.from({ length: end - line }, (_, at) => line + at)),
  );
  const { lines } = outline;
  const headings = outline.headings.filter(({ line }) => !ofTasks.has(line));
  const typed = text.split(/\r\n|\r|\n/);
  const owners = phasesOver(headings);
  const usable = (box: Checkbox) => (isDone(box) || isOpen(box)) && !/^(<!--.*-->)?$/s.test(box.source);
  const sorted = groupBy(checkboxes, usable);

  let at = -1;
  const byPhase = groupBy(sorted.get(true) ?? [], ({ line }) => {
    while ((headings[at + 1]?.line ?? Infinity) < line) at += 1;
    return owners[at] ?? null;
  });
  const outside = byPhase.size > 1 ? (byPhase.get(null) ?? []) : [];
  if (outside.length > 0) byPhase.delete(null);

  const seen = new Map<string, number>();
  let last = 0;
  const phases = [...byPhase].map(([heading, boxes]): ChecklistPhase => {
    const written = heading?.number ?? String(Math.floor(last) + 1);
    const times = (seen.get(written) ?? 0) + 1;
    seen.set(written, times);
    last = Number.parseFloat(written);
    const title = (heading?.title ?? headings[0]?.text ?? '').slice(0, MAX_TITLE_LENGTH) || 'Tasks';
    const name = { id: times === 1 ? written : `${written}_${times}`, number: last, title };
    const items = boxes.map((box) => itemOf(box, lines, typed[box.line] ?? '', name));
    return { ...name, line: heading?.line ?? 0, items };
  });
  identify(phases);

  const linesOf = (boxes: Checkbox[] = []) => boxes.map(({ line }) => line + 1);
  const warnings = [
    ...warn('outside_phases', linesOf(outside.filter(isOpen))),
    ...warn('odd_checkboxes', linesOf(sorted.get(false))),
  ];
  return { phases, notes: notesIn(headings, owners, lines.length), warnings };
}
