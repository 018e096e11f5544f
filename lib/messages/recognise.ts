// Version 1 stored Zeus's messages as English sentences. This finds the codes that they stand for.

import { englishTemplates, SLOT } from './catalogue.ts';
import { english, wordIfKnown } from './index.ts';
import type { Message } from './message.ts';
import { isCoded, JOINED, sentences } from './message.ts';

/** These were never stored. Many are short enough to fit other programs' errors. */
const NEVER_STORED =
  /^((cli|field|report|log|server|request|webhook|word|common|\w+\.help)\.|task\.about$|project\.runOfKind$)/;
/** These slots have Zeus's sentences again. */
const NESTED = /^(cause|reason|why|problem|how|shares|duration|ways?|phase)$/;
/** These have one of its words. */
const WORD = /^(role|status)$/;
/** These have what somebody else wrote. Any other slot has a name, which stays within its sentence. */
const QUOTED = /^(headline|words|text|output|error|title|step|commands?)$/;
/** A longer line is a program's output. */
const MAX_LINE_LENGTH = 1000;

function patternOf({ code, template }: { code: string; template: string }) {
  const pieces = template.split(SLOT);
  const [words, names] = [pieces.filter((_, at) => at % 2 === 0), pieces.filter((_, at) => at % 2 === 1)];
  const slot = code.startsWith('amount.') ? '([\\d.]+)' : '(.*?)';
  const source = words.map((fixed) => fixed.replace(/[.*+?^$()|[\]{}\\]/g, '\\$&')).join(slot);
  // A message whose last slot was empty has lost the space before it.
  const pattern = new RegExp(`^${source.replace(/ \(\.\*\?\)$/, '(?: (.*))?')}$`);
  const landmark = words.toSorted((a, b) => b.length - a.length)[0]?.trim() ?? '';
  return { code, names, pattern, landmark, opensWithSlot: words[0] === '', weight: words.join('').length };
}

let patterns: ReturnType<typeof patternOf>[] | undefined;

/** Those with fixed first words come first, since a later match is only part of the text. Then those with the most words. */
function knownPatterns() {
  patterns ??= englishTemplates()
    .filter(({ code }) => !NEVER_STORED.test(code))
    .map(patternOf)
    .filter(({ landmark }) => /[a-z]/i.test(landmark))
    .sort((a, b) => Number(a.opensWithSlot) - Number(b.opensWithSlot) || b.weight - a.weight);
  return patterns;
}

function asOne(text: string): Message | null {
  for (const { code, names, pattern, landmark } of knownPatterns()) {
    const match = text.includes(landmark) && pattern.exec(text);
    if (!match) continue;
    const slots = names.map((name, at) => [name, match[at + 1] ?? ''] as const);
    if (slots.some(([name, value]) => !NESTED.test(name) && !QUOTED.test(name) && /[.?:] \S/.test(value))) continue;
    return {
      code,
      params: Object.fromEntries(
        slots.map(([name, value]) => [name, NESTED.test(name) || WORD.test(name) ? inSlot(value) : value]),
      ),
    };
  }
  return null;
}

const inSlot = (text: string) => (isCoded(wordIfKnown(text)) ? wordIfKnown(text) : inLine(text));

/** Sentences that follow one another, of which some may be a program's. */
function inLine(line: string): Message {
  if (line === '' || line.length > MAX_LINE_LENGTH) return line;
  const whole = asOne(line);
  if (whole) return whole;
  const ends = [...line.matchAll(/(?<=[.?:]) (?=\S)/g)].map(({ index }) => index);
  const end = ends.findLast((at) => asOne(line.slice(0, at))) ?? ends[0];
  if (end === undefined) return line;
  return sentences(asOne(line.slice(0, end)) ?? line.slice(0, end), inLine(line.slice(end + 1)));
}

/** The message whose English is exactly this text. What is not Zeus's wording stays as it is. */
export function recognise<Text extends string | null | undefined>(text: Text): Message | Text {
  if (!text) return text;
  const parts = text.split('\n').map(inLine);
  // Empty lines are kept, which `lines` would drop.
  const message = parts.length === 1 ? (parts[0] ?? text) : { code: JOINED, params: { parts, separator: '\n' } };
  return parts.some(isCoded) && english(message) === text ? message : text;
}
