// JSON as models write it: in a fence, between sentences, with comments, or with its keys spelt another way.
import { jsonrepair } from 'jsonrepair';
import { parse as parseYaml } from 'yaml';
import { z } from 'zod';
import { distinct, english, orJoined, say } from '../../core/messages/index.ts';
import { ownWordsOf } from '../../core/messages/issues.ts';
import { sentences } from '../../core/messages/message.ts';
import { Fault } from '../../core/messages/problem.ts';

const FENCE = /^[ \t]*(`{3,}|~{3,})[^\n`]*\n([\s\S]*?)\n?[ \t]*\1[ \t]*$/gm;
const STRING_OR_BRACE = /"(?:[^"\\]|\\[\s\S])*"?|[{}]/y;
/** Both parsers recurse, and a stack that overflows in them can end the process. */
const MAX_DEPTH = 100;
const MAX_YAML_LENGTH = 20_000;

export class Unreadable extends Fault {}

/** A model that has lost its way writes white space without end, over which patterns take minutes. */
export const squeezed = (text: string) => text.replace(/\s{100,}/g, (run) => (run.includes('\n') ? '\n\n' : ' '));

function refuseDeep(text: string): void {
  let depth = 0;
  for (const [bracket] of text.matchAll(/[[{}\]]/g)) {
    depth = '[{'.includes(bracket) ? depth + 1 : Math.max(0, depth - 1);
    if (depth > MAX_DEPTH) throw new Unreadable(say.work.nestedTooDeep({ maxDepth: MAX_DEPTH }));
  }
}

/** The outermost pairs of braces. One that is never closed is refused: a repair would make it whole, and shorter. */
function objectsIn(text: string): string[] {
  const found: string[] = [];
  for (let at = 0, depth = 0, start = 0; at <= text.length; at += 1) {
    if (at === text.length && depth > 0) throw new Unreadable(say.work.jsonCutOff);
    if (depth === 0 && text[at] !== '{') continue;
    STRING_OR_BRACE.lastIndex = at;
    const [token = ' '] = STRING_OR_BRACE.exec(text) ?? [];
    if (token === '{' && depth++ === 0) start = at;
    if (token === '}' && --depth === 0) found.push(text.slice(start, at + 1));
    at += token.length - 1;
  }
  return found;
}

function parsed(parse: () => unknown): unknown[] {
  try {
    return [parse()];
  } catch {
    return [];
  }
}

const repaired = (text: string) => parsed(() => JSON.parse(jsonrepair(text)));

/** Every value that a text can be meant to hold. A list counts only where it stands alone: prose has brackets too. */
export function valuesIn(source: string): unknown[] {
  const text = squeezed(source.replace(/\r\n?/g, '\n')).trim();
  refuseDeep(text);
  const blocks = [text, ...[...text.matchAll(FENCE)].map(([, , inner = '']) => inner.trim())];
  const lists = blocks.filter((block) => /^\[\s*(\{[\s\S]*\}[\s,]*)?\]$/.test(block));
  const objects = objectsIn(lists.reduce((rest, list) => rest.replace(list, ''), text));
  const json = [...lists, ...objects.filter((object) => /:|^\{\s*\}$/.test(object))].flatMap(repaired);
  if (json.length > 0 || text.length > MAX_YAML_LENGTH || /([-?:]\s+){50}/.test(text)) return json;
  const unmarked = (blocks[1] ?? text).replace(/\*\*|^#+ /gm, '');
  return parsed(() => parseYaml(unmarked, { logLevel: 'error' })).filter((value) => value !== null);
}

/** A word or a key without its letter case, spacing and ornaments. */
export const essenceOf = (word: string) =>
  word
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The values of the keys that are one of these names, in the order of the names. */
export const valuesAt = (record: unknown, names: string): unknown[] =>
  names
    .split(' ')
    .flatMap((name) => Object.entries(isRecord(record) ? record : {}).filter(([key]) => essenceOf(key) === name))
    .flatMap(([, value]) => (value === null || value === '' ? [] : [value]));

/** Text, where a model may give a list or an object in its place. */
export function asText(value: unknown): string {
  if (Array.isArray(value)) return value.map(asText).filter(Boolean).join('\n');
  return (isRecord(value) ? JSON.stringify(value) : String(value ?? '')).trim();
}

/** One of a few words, each given with the other spellings that can mean nothing else. */
export const oneOf = <T extends string>(field: string, spellings: Record<T, string>, offered?: T[]) => {
  const words = offered ?? (Object.keys(spellings) as T[]);
  const choices = orJoined(words.map((one) => `"${one}"`));
  return z.unknown().transform((value, context) => {
    const typed = essenceOf(asText(value));
    const word = words.find((known) => `${essenceOf(known)} ${spellings[known]}`.split(' ').includes(typed));
    if (word && typed && !asText(value).includes('?')) return word;
    const found = JSON.stringify(value)?.slice(0, 80);
    const said =
      found === undefined ? say.work.wordMissing({ field, choices }) : say.work.wrongWord({ field, found, choices });
    context.addIssue({ code: 'custom', message: english(said), params: { said } });
    return z.NEVER;
  });
};

export const complaintOf = ({ issues }: z.ZodError) =>
  sentences(...distinct(issues.map((issue) => ownWordsOf(issue) ?? issue.message)));

/** A Markdown file without the fence that a model may put around all of it. */
export const unwrapped = (text: string) => /^\s*(`{3,})(?:markdown|md)\s*\n([\s\S]*)\n\1\s*$/.exec(text)?.[2] ?? text;

/** For an answer that is optional, so that what can't be read is passed over. */
export function readableValuesIn(source: string): unknown[] {
  try {
    return valuesIn(source);
  } catch (error) {
    if (error instanceof Unreadable) return [];
    throw error;
  }
}
