// The planner's reading of the request: what was asked for in the user's own words, and apart from that what it assumed.

import { z } from 'zod';
import { essenceOf, squeezed, unwrapped } from './loose.ts';
import { outlineOf, textOf } from './outline.ts';

export const MOST_ITEMS = 60;
const MAX_NAME = 80;
const MAX_WORDS = 300;

const quotedSchema = z.object({ name: z.string(), quote: z.string().describe("The user's words.") });
const askSchema = quotedSchema.extend({ kind: z.enum(['behaviour', 'look', 'constraint']) });
export type Ask = z.infer<typeof askSchema>;

export const briefSchema = z.object({
  asked: z.array(askSchema),
  ruledOut: z.array(quotedSchema),
  assumed: z.array(z.string()),
  hasPages: z.boolean(),
  keepsData: z.boolean(),
  hasAccounts: z.boolean(),
});
export type Brief = z.infer<typeof briefSchema>;

/** Tried in this order, so that "Assumed features" are assumptions. */
const HEADINGS = {
  assumed: /assum|가정|추정/,
  ruledOut: /ruledout|exclu|outofscope|notwanted|제외|배제|원하지않/,
  look: /^(the)?look|appearance|visual|^design|^style|모양|외관|디자인|외형/,
  constraint: /constrain|제약|제한/,
  behaviour: /behaviou?r|feature|동작|기능|행동/,
};
type Heading = keyof typeof HEADINGS;

const FACTS = {
  hasPages: /^(has)?pages$|^(화면|페이지)$/,
  keepsData: /^(keeps?data|data(is)?kept|persist\w*)$|^데이터(보존|유지|저장|보관)$/,
  hasAccounts: /^(has)?accounts$|^계정$/,
};
type Fact = keyof typeof FACTS;

const YES_OR_NO = /^(?:(yes|true|예|네|있음)|no|none|false|아니[요오]|없음)(?![\p{L}\p{N}])/iu;
const NOTHING = /^(none|nothing|na|없음|없습니다|해당없음|)$/;
const BULLET = /^(\s*)(?:[-*+•◦▪·–—]|\d{1,3}[.)])\s+(?:\[.?\]\s*)?/;
const QUOTE = /["“„「『«](.+)["”“」』»]|(?<=^|\s)['‘](.+)['’](?![\p{L}\p{N}])/u;

const keyIn = <K extends string>(patterns: Record<K, RegExp>, text: string) =>
  (Object.keys(patterns) as K[]).find((key) => patterns[key].test(essenceOf(text.replace(/^[\d.)\s]+/, ''))));

function factIn(text: string): [Fact, boolean] | null {
  const [, label = '', value = ''] = /^([^:：]+)[:：]\s*(.*)/.exec(text) ?? [];
  const [fact, answer] = [keyIn(FACTS, label), YES_OR_NO.exec(value)];
  return fact && answer ? [fact, Boolean(answer[1])] : null;
}

function quotedIn(text: string): z.infer<typeof quotedSchema> {
  const found = QUOTE.exec(text);
  // Several quotes become one with words left out.
  const quote = (found?.[1] ?? found?.[2] ?? '').replace(/["”」』»][^"“„「『«]*["“„「『«]/g, ' … ');
  const bare = (words: string) => words.replace(/^[\s:：|→>)–—-]+|[\s:：|→>(.–—-]+$/g, '');
  const name = found
    ? bare(text.slice(0, found.index)) || bare(text.slice(found.index + found[0].length))
    : bare(text.split(/[:：]/)[0] ?? '');
  return { name: (name || quote).slice(0, MAX_NAME), quote: quote.slice(0, MAX_WORDS) };
}

/** Each item of a list or row of a table with the heading above it, and the lines that state a fact. */
function itemsIn(source: string) {
  const { lines, headings } = outlineOf(unwrapped(squeezed(source)));
  const items: { heading?: Heading; text: string; indent: number }[] = [];
  const facts: Partial<Record<Fact, boolean>> = {};
  let heading: Heading | undefined;
  for (const [line, typed] of lines.entries()) {
    const bullet = BULLET.exec(typed);
    const text = textOf(typed.slice(bullet?.[0].length));
    const [fact, last, indent] = [factIn(text), items.at(-1), typed.search(/\S|$/)];
    const title =
      headings.find((one) => one.line === line)?.text ??
      (!bullet && /^\s*(\*\*.*\*\*:?|[^"“]{1,30}:)\s*$/.test(typed) && text);
    const isRow =
      /^\s*\|/.test(typed) && !/^[\s|:-]+$/.test(typed) && !/^[\s|:-]*-[\s|:-]*$/.test(lines[line + 1] ?? '');
    if (fact) facts[fact[0]] = fact[1];
    else if (title) heading = keyIn(HEADINGS, title);
    else if (text && last && last.heading === heading && indent > last.indent + 1) last.text += ` ${text}`;
    else if (bullet || isRow) items.push({ heading, text, indent });
  }
  return { items: items.filter(({ text }) => !NOTHING.test(essenceOf(text))), facts };
}

/** Null for a plan without one. `strays` quote the user under no heading that Zeus knows, and `unstated` are facts. */
export function parseBrief(source: string): { brief: Brief; strays: string[]; unstated: Fact[]; count: number } | null {
  if (!source.trim()) return null;
  const { items: all, facts } = itemsIn(source);
  const items = all.slice(0, MOST_ITEMS);
  const under = (heading?: Heading) => items.flatMap((item) => (item.heading === heading ? item.text : []));
  return {
    brief: {
      asked: askSchema.shape.kind.options.flatMap((kind) => under(kind).map((text) => ({ ...quotedIn(text), kind }))),
      ruledOut: under('ruledOut').map(quotedIn),
      assumed: under('assumed').map((text) => text.slice(0, MAX_WORDS)),
      ...{ hasPages: false, keepsData: false, hasAccounts: false, ...facts },
    },
    strays: under().filter((text) => QUOTE.test(text)),
    unstated: (Object.keys(FACTS) as Fact[]).filter((fact) => !(fact in facts)),
    count: all.length,
  };
}

/** Whether these are words of the text, whatever their spacing and marks. A quote may leave words out. */
export function isQuoteOf(text: string, quote: string): boolean {
  const [whole, parts] = [essenceOf(text), quote.split(/…|\.{3}/).map(essenceOf)];
  return parts.some(Boolean) && parts.every((part) => whole.includes(part));
}
