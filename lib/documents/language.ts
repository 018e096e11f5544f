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
    return next === undefined ? '(.+)' : next === '"' ? '(.+?)' : '((?:(?!\\. ).)+?)';
  });
  return new RegExp(`^${slotted}(?: +|$)`);
}

/** The most specific first. A word or a heading is translated only where it is the whole text. */
const sentences = [...exact]
  .filter(([english]) => /[.?]$|\{\d/.test(english))
  .map(([english, translation]) => ({
    translation,
    pattern: patternOf(english),
    isNested: [...english.matchAll(SLOT)].map(([, , nested]) => nested === '+'),
    weight: english.replace(SLOT, '').length + (english.startsWith('{') ? 0 : MAX_LINE_LENGTH),
  }))
  .sort((a, b) => b.weight - a.weight);

function translate(text: string): string {
  const known = exact.get(text);
  if (known !== undefined || text === '' || text.length > MAX_LINE_LENGTH) return known ?? text;
  for (const { pattern, translation, isNested } of sentences) {
    const [matched, ...values] = pattern.exec(text) ?? [];
    if (matched === undefined) continue;
    const fill = (_slot: string, index: number) =>
      isNested[index] ? translate(values[index] ?? '') : (values[index] ?? '');
    return `${translation.replace(SLOT, fill)} ${translate(text.slice(matched.length))}`.trimEnd();
  }
  const end = text.indexOf('. ') + 2;
  return end < 2 ? text : text.slice(0, end) + translate(text.slice(end));
}

/** What the catalogue does not know, such as an agent's own words, stays as it is. */
export const sayIn = (language: Language = 'en'): Say =>
  language === 'ko' ? (text) => text.split('\n').map(translate).join('\n') : (text) => text;
