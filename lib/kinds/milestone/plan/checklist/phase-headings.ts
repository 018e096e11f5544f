import type { Heading } from '../../../../project/plans/outline.ts';

const NUMBER = String.raw`(?<number>\d{1,4}(?:\.\d{1,3})*[a-z]?)(?![a-z0-9])`;
const form = (pattern: string) => new RegExp(String.raw`^(?:\d+[.)]\s+)?(?:${pattern})`, 'iu');

/** Under a phase's heading, only a form of the same or a higher rank begins another phase. */
const FORMS = [
  { rank: 4, pattern: form(String.raw`(?:phase|페이즈)[\s#_-]*${NUMBER}`) },
  { rank: 4, pattern: /^(?:(?:[Pp]hase|PHASE) (?:[A-Z]|[IVX]+)(?=\s*[:.–—-]|$)|[Ff]inal [Pp]hase\b)/ },
  { rank: 3, pattern: form(String.raw`제?\s*${NUMBER}\s*(?:단계|주차)`) },
  { rank: 3, pattern: form(String.raw`(?:단계|stage|sprint|스프린트|wave|week)[\s#_-]*${NUMBER}`) },
  { rank: 2, pattern: form(String.raw`(?:(?:milestone|마일스톤)[\s#_-]*|m-?(?!\d+[a-z]))${NUMBER}`) },
  { rank: 1, pattern: form(String.raw`(?:task|태스크|작업|step)[\s#_-]*${NUMBER}`) },
  // OpenSpec's `## 1. Setup`
  { rank: 0, pattern: /^(?<number>\d{1,3}(?:\.\d{1,3})*)(?:[.):]\s*|(?<=\.\d+)\s+)(?=\D)/ },
];

export interface PhaseHeading extends Heading {
  /** As written, such as `2.5`. Null for `Phase N` and the like. */
  number: string | null;
  title: string;
  rank: number;
}

/** Drops the ticks and other signs that people put around a heading. */
const bare = (text: string) =>
  text.replace(/^(\[[ x~]\]|[^\p{L}\p{N}])+/iu, '').replace(/([\s\p{Extended_Pictographic}✓]|\ufe0f){1,20}$/u, '');

export function asPhaseHeading(heading: Heading): PhaseHeading | null {
  const text = bare(heading.text.normalize('NFC'));
  for (const { rank, pattern } of FORMS) {
    const match = pattern.exec(text);
    if (!match) continue;
    const number = match.groups?.number?.toLowerCase().replace(/^0+(?=\d)/, '') ?? null;
    return { ...heading, rank, number, title: text.slice(match[0].length).replace(/^[\s:：.)\]|·–—-]+/, '') || text };
  }
  return null;
}

/** The phase that each heading's text belongs to, in the headings' order. */
export function phasesOver(headings: Heading[]): (PhaseHeading | null)[] {
  const read = headings.map(asPhaseHeading);
  // Beside named phases, a plain number only counts the document's chapters.
  const least = read.some((phase) => phase?.rank) ? 1 : 0;
  let open: PhaseHeading[] = [];
  return headings.map(({ level }, index) => {
    open = open.filter((phase) => phase.level < level);
    const [phase, outer] = [read[index], open.at(-1)];
    const isPart = (inner: PhaseHeading) =>
      outer && (inner.rank < Math.max(1, outer.rank) || (inner.rank === outer.rank && inner.number === outer.number));
    if (phase && phase.rank >= least && !isPart(phase)) open.push(phase);
    return open.at(-1) ?? null;
  });
}

const NOTES =
  /^(?:(?:session|progress|work|dev) )?(?:notes?|log)$|^(?:세션|작업|진행|개발)? ?(?:노트|메모)$|^(?:세션|작업|진행) ?(?:기록|로그)$/i;

export const isNotesHeading = ({ text }: Heading) =>
  NOTES.test(bare(text.normalize('NFC')).replace(/^\d+[.)] | ?\(.*\)$|:$/g, ''));
