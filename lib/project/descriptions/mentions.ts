/** A known term as it occurs in a description. */
export interface Mention<T> {
  term: T;
  start: number;
  end: number;
  ruledOut: boolean;
}

/**
 * Builds a matcher from alternatives. Latin words must stand alone, though Korean particles may follow them
 * (`React로`); Korean words match anywhere, since they are written together.
 */
export const words = (alternatives: string) =>
  new RegExp(`(?:(?<![a-z0-9])|(?=[가-힣]))(?:${alternatives})(?:(?![a-z0-9])|(?<=[가-힣]))`, 'giu');

/** How far from a term the words that rule it out are looked for. */
const REACH = 40;
const DENIAL_BEFORE =
  /\b(?:no|not|never|without|except|excluding|avoid|skip|neither|instead of|rather than|other than|anything but|(?:don['’]?t|do not) (?:use|want|need)|no need for)\s+(?:(?:[a-z]+ ){1,2}(?:like|such as) )?(?:(?:use|using|in|with|any|an?|the)\s+)*$/i;
const DENIAL_AFTER =
  /^\s*(?:기능)?\s*(?:[은는을를이가도]|으?로는?)?\s*(?:절대\s*)?(?:말고|빼|제외|없이|없는|대신|금지|싫|아니|아닌|(?:쓰|넣|하|사용\s*하)지\s*[마말않]|(?:사용\s*)?안\s*(?:쓰|써|씀|하|해|함|돼)|필요\s*(?:[가는]\s*)?없|필요하지\s*않|불필요|없어도)|^\s+(?:(?:is|are)(?: not|n['’]t)|not) (?:needed|required|wanted|necessary)/i;
const JOINED = /^\s*(?:,?\s*(?:or|nor|and)|\/|이?나|또는|이?랑|[와과]|하고)\s*$/i;
const COMMA = /^\s*,\s*$/;

/** Finds terms in the order written. Where two overlap, the longer wins (`React Native` over `React`). */
export function findMentions<T extends { pattern: RegExp; group?: string }>(text: string, terms: T[]): Mention<T>[] {
  const found = terms
    .flatMap((term) =>
      [...text.matchAll(term.pattern)].map(({ index, 0: match }) => ({
        term,
        start: index,
        end: index + match.length,
      })),
    )
    .sort((a, b) => a.start - b.start || b.end - a.end);
  const mentions: Mention<T>[] = [];
  for (const mention of found) {
    if (mention.start >= (mentions.at(-1)?.end ?? 0)) mentions.push({ ...mention, ruledOut: false });
  }
  for (const list of listsOf(text, mentions)) {
    const [start, end] = [list[0]?.start ?? 0, list.at(-1)?.end ?? 0];
    const denied =
      DENIAL_BEFORE.test(text.slice(Math.max(0, start - REACH), start)) ||
      DENIAL_AFTER.test(text.slice(end, end + REACH));
    for (const mention of list) mention.ruledOut = denied;
  }
  return mentions;
}

/** Groups "A, B or C", so that one "no" covers them all. A bare comma joins only terms that are alternatives. */
function listsOf<T extends { group?: string }>(text: string, mentions: Mention<T>[]): Mention<T>[][] {
  const lists: Mention<T>[][] = [];
  for (const [index, mention] of mentions.entries()) {
    const previous = mentions[index - 1];
    const next = mentions[index + 1];
    const gap = previous ? text.slice(previous.end, mention.start) : '';
    const after = text.slice(mention.end, Math.min(next?.start ?? Infinity, mention.end + REACH));
    const listGoesOn = next !== undefined && (JOINED.test(after) || COMMA.test(after));
    const alternatives = mention.term.group !== undefined && previous?.term.group === mention.term.group;
    const byComma = COMMA.test(gap) && alternatives && (listGoesOn || DENIAL_AFTER.test(after));
    if (previous && (JOINED.test(gap) || byComma)) lists.at(-1)?.push(mention);
    else lists.push([mention]);
  }
  return lists;
}
