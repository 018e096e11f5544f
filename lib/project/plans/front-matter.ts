// The fields on top of a section. They look like YAML, but models write them as a person would read them: YAML
// refuses `title: Cart: totals`, and takes `verify: ! grep x` for a tag. So only what is quoted is left to YAML.
import { parse as parseYaml } from 'yaml';
import { say } from '../../core/messages/index.ts';
import { Fault } from '../../core/messages/problem.ts';
import { asText, essenceOf, isRecord, unwrapped, valuesIn } from './loose.ts';

/** Each field with the names that it goes by, its own first. */
const NAMES = {
  title: 'title name 제목',
  files: 'files file 파일',
  dependsOn: 'dependson dependencies depends deps requires after 의존 선행',
  specialty: 'specialty speciality',
  tier: 'tier',
  verify: 'verify',
};
export type Fields = Partial<Record<keyof typeof NAMES, string | string[]>>;

const FIELD = /^(?<indent>[ \t]*)[*"'`]*(?<name>\p{L}[\p{L}\d_ -]{0,30}?)[*"'`]*[ \t]*[:=：]\**(?<rest>.*)$/u;
const TITLE = String.raw`^\s*(?<title>(?:[^\n]+\n\s*){1,3}?)??`;
/** Between rules, in a fence, or as bare JSON. Empty lines or a title may come first. */
const BLOCKS = [
  String.raw`(?:-{3,}|\+{3})[a-z]*[ \t]*\n(?<block>[\s\S]*?)^[ \t]*(?:-{3,}|\+{3}|\.{3})[ \t]*$`,
  String.raw`\x60{3,}(?:ya?ml|json|toml)?[ \t]*\n(?<block>[\s\S]*?)^\x60{3,}[ \t]*$`,
  String.raw`(?<block>\{(?:.*\}|[\s\S]*?^\}))[ \t]*$`,
].map((block) => new RegExp(TITLE + block, 'my'));
const QUOTED = /^("(?:[^"\\]|\\.)*"|'(?:[^']|'')*')$/s;

function unquoted(typed: string): string {
  const value = typed.trim();
  if (!QUOTED.test(value)) return value.replace(/^`([^`]*)`$/, '$1');
  try {
    return parseYaml(value, { schema: 'failsafe' });
  } catch {
    return value.slice(1, -1);
  }
}

/** The items of a list on one line, with or without its brackets. A path may have brackets and commas of its own. */
export function listIn(line: string): string[] {
  const inner = /^\[(.*)\]$/s.exec(line.trim())?.[1] ?? line;
  const items = inner.replace(/(^|\s)[*+•]\s/g, ',').match(/\s*(?:"[^"]*"|'[^']*')\s*(?=,|$)|(?:\{[^{}]*\}|[^,])+/g);
  return (items ?? []).map(unquoted).filter(Boolean);
}

const withoutComment = (line: string) => line.replace(/(^|\s)#\s[^'"]*$/, '').trim();

function fieldValue(name: string, [first = '', ...below]: string[]): string | string[] {
  if (/^\s*[|>][+-]?\d?[+-]?\s*$/.test(first))
    return parseYaml([`text: ${first}`, ...below].join('\n'), { schema: 'failsafe' }).text;
  const lines = [first, ...below].map(withoutComment).filter(Boolean);
  if (!withoutComment(first) && /^[-*+•] /.test(lines[0] ?? ''))
    return lines.map((line) => unquoted(line.replace(/^[-*+•] /, '')));
  const text = lines.join(' ');
  if (text.startsWith('[') && !text.includes(']')) throw new Fault(say.work.unclosedList({ name }));
  return unquoted(text);
}

/** A line belongs to the field above it, unless it names a field and is indented no further than the first. */
function entriesIn(block: string): [string, () => string | string[]][] {
  const [json] = /^\s*(```\w*\s*)?\{/.test(block) ? valuesIn(block).filter(isRecord) : [];
  if (json)
    return Object.entries(json).map(([name, value]) => [
      name,
      () => (Array.isArray(value) ? value.map(asText) : asText(value)),
    ]);
  const fields: { name: string; indent: number; lines: string[] }[] = [];
  for (const line of block.split('\n')) {
    const { indent = '', name, rest = '' } = FIELD.exec(line)?.groups ?? {};
    if (name && indent.length <= (fields[0]?.indent ?? Infinity))
      fields.push({ name, indent: indent.length, lines: [rest] });
    else if (!/^(```|---)/.test(line)) fields.at(-1)?.lines.push(line);
  }
  // JSON without its braces has a comma after each value.
  const uncommaed = (lines: string[]) =>
    lines
      .join('\n')
      .replace(/(?<=["\]]),\s*$/, '')
      .split('\n');
  return fields.map(({ name, lines }) => [name, () => fieldValue(name, uncommaed(lines))]);
}

function fieldsIn(block: string): Fields {
  const entries = entriesIn(block);
  const found = Object.entries(NAMES).flatMap(([field, names]) => {
    const [values = []] = names
      .split(' ')
      .map((name) => entries.filter(([written]) => essenceOf(written) === name).map(([, value]) => value()))
      .filter(({ length }) => length > 0);
    if (new Set(values.map(String)).size > 1) throw new Fault(say.work.givenTwice({ field }));
    return values.slice(0, 1).map((value) => [field, value]);
  });
  return Object.fromEntries(found);
}

const OWN_NAME = /(^|[{,])[\s*"'`]*(title|files|depends[-_ ]?on|dependencies|specialty|tier|verify)[*"'`]*\s*[:=：]/im;

/** Throws an error that names the cause. `fields` is null for a text that has none. */
export function splitFrontMatter(text: string): { fields: Fields | null; body: string } {
  const content = unwrapped(text);
  for (const [index, form] of BLOCKS.entries()) {
    form.lastIndex = 0;
    const match = form.exec(content);
    const { title = '', block = '' } = match?.groups ?? {};
    // After a sentence, a fence or an object is an example. So is a package.json.
    const isExample =
      index > 0 && (!/^(#.*\s*)?$/.test(title) || /"(version|scripts)"|"dependencies": *\{/.test(block));
    if (match && !isExample && OWN_NAME.test(block))
      return { fields: fieldsIn(block), body: `${title}\n${content.slice(match[0].length)}` };
  }
  return { fields: null, body: content };
}
