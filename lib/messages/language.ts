// Zeus's messages are written, stored and given to agents in English. They become Korean only where they are shown.
import type { Language } from '../rules/settings.ts';
import korean from './korean.json' with { type: 'json' };

export type Say = (text: string) => string;

/** A longer line is a program's output. */
const MAX_LINE_LENGTH = 1000;
/** `{0}` stands for text that stays as it is, and `{0+}` for words that are looked up in turn. */
const SLOT = /\{(\d)(\+?)\}/g;

const exact = new Map<string, string>(Object.entries(korean));

/** A slot stays within its sentence, unless it is quoted or ends the message. */
function patternOf(template: string): RegExp {
  const literal = template.replace(/[.*?^$()|[\]\\]|\+(?!\})/g, '\\$&');
  const slotted = literal.replace(SLOT, (slot, _number, _nested, at: number) => {
    const next = literal[at + slot.length];
    return next === undefined ? '(.*)' : next === '"' ? '(.+?)' : '((?:(?!\\. ).)*?)';
  });
  return new RegExp(`^${slotted}(?: +|$)`);
}

/** A word or a heading is translated only where it is the whole text. */
const sentences = [...exact]
  .filter(([english]) => /[.?]$|\{\d/.test(english))
  .sort(([a], [b]) => b.replace(SLOT, '').length - a.replace(SLOT, '').length)
  .map(([english, translation]) => ({
    translation,
    pattern: patternOf(english),
    isNested: [...english.matchAll(SLOT)].map(([, , nested]) => nested === '+'),
    opensWithSlot: english.startsWith('{'),
  }));

/** Of the sentences that a text can start with: one with fixed first words, the shortest first slot, the most words. */
function bestMatch(text: string) {
  const found = sentences.flatMap((sentence) => {
    const [matched, ...values] = sentence.pattern.exec(text) ?? [];
    const looseness = (sentence.opensWithSlot ? MAX_LINE_LENGTH : 0) + (values[0]?.length ?? 0);
    return matched === undefined ? [] : [{ ...sentence, matched, values, looseness }];
  });
  return found.sort((a, b) => a.looseness - b.looseness)[0];
}

function translate(text: string): string {
  const known = exact.get(text);
  if (known !== undefined || text === '' || text.length > MAX_LINE_LENGTH) return known ?? text;
  const best = bestMatch(text);
  if (!best) return text.replace(/(?<=\. ).+/, translate);
  const { translation, matched, values, isNested } = best;
  const fill = (_slot: string, index: number) => (isNested[index] ? translate : String)(values[index] ?? '');
  return `${translation.replace(SLOT, fill)} ${translate(text.slice(matched.length))}`.trimEnd();
}

/** What the catalogue does not know, such as an agent's own words, stays as it is. */
export const sayIn = (language: Language = 'en'): Say =>
  language === 'ko' ? (text) => text.split('\n').map(translate).join('\n') : (text) => text;
