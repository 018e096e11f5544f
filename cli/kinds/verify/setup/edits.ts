// What Zeus adds to a file of the user's, and how it takes that out again. Null stands for no file.

import { isDeepStrictEqual } from 'node:util';
import { applyEdits, type JSONPath, modify, type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { messageOf, Problem } from '../../../../lib/core/messages/problem.ts';
import { cliSays } from '../../../messages/index.ts';

export interface Edit {
  path: string;
  add(text: string | null): string;
  remove(text: string): string | null;
  /** Throws if the text is not of the file's format. */
  validate?(text: string): void;
  isProgram?: boolean;
  /** A file that is there, and can't take the edit, is kept under this name. */
  setAside?: string;
}

export const MARK = 'Written by "zeus setup"';
const [BEGIN, END] = [`# ${MARK}, up to the line "# End of Zeus".`, '# End of Zeus'];
const BLOCK = new RegExp(`^${BEGIN}\\s[^]*?^${END}[ \\t]*(\\r?\\n|$)`, 'm');

const inTheWay = (path: string) => new Problem(409, 'conflict', cliSays.setup.inTheWay({ path }));

export const unreadable = (path: string, format: string, cause: string) =>
  new Problem(422, 'invalid', cliSays.setup.unreadable({ path, format, cause }));

/** A validation by a parser that throws. */
export const validAs = (path: string, format: string, read: (text: string) => unknown) => (text: string) => {
  try {
    read(text);
  } catch (error) {
    throw unreadable(path, format, messageOf(error).split('\n')[0] ?? '');
  }
};

const lineEndOf = (text: string) => (text.includes('\r\n') ? '\r\n' : '\n');

/** The content holds the mark. */
export const ownFile = (path: string, content: () => string): Edit => ({
  path,
  add(text) {
    const own = content();
    if (text !== null && !text.includes(MARK)) throw inTheWay(path);
    return own;
  },
  remove: (text) => (text.includes(MARK) ? null : text),
});

export const withoutBlock = (text: string) => text.replace(BLOCK, '');

/** A block that is there already keeps its place. A new one goes `at` that index, by default the end. */
export function withBlock(text: string, content: string, at = text.length): string {
  const block = `${BEGIN}\n${content.trim()}\n${END}\n`.replaceAll('\n', lineEndOf(text));
  if (BLOCK.test(text)) return text.replace(BLOCK, () => block);
  const before = text.slice(0, at);
  return `${before}${/[^\n]$/.test(before) ? lineEndOf(text) : ''}${block}${text.slice(at)}`;
}

/** For a format whose comments begin with `#`. */
export const blockIn = (path: string, content: (text: string) => string, validate?: Edit['validate']): Edit => ({
  path,
  add: (text) => withBlock(text ?? '', content(withoutBlock(text ?? ''))),
  remove: (text) => (BLOCK.test(text) ? withoutBlock(text) || null : text),
  validate,
});

/** A value under a key or, with `isItem`, in the list there. */
export interface Entry {
  at: string[];
  value: unknown;
  isItem?: boolean;
}

const isOurs = (item: unknown) => /zeus(\.js'?)? hook /.test(JSON.stringify(item));

function valueAt(text: string, at: JSONPath): unknown {
  return at.reduce((value, key) => value?.[key], parse(text));
}

function withValue(text: string, at: JSONPath, value: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = {
    insertSpaces: indent[0] === ' ',
    tabSize: indent[0] === ' ' ? indent.length : 4,
    eol: lineEndOf(text),
  };
  return applyEdits(text, modify(text, at, value, { formattingOptions }));
}

/** Null where the entry is not there. */
function placeOf(text: string, { at, isItem }: Entry): JSONPath | null {
  const there = valueAt(text, at);
  if (!isItem) return there === undefined ? null : at;
  const index = Array.isArray(there) ? there.findIndex(isOurs) : -1;
  return index < 0 ? null : [...at, index];
}

function withEntry(text: string, entry: Entry): string {
  const place = placeOf(text, entry);
  if (place && isDeepStrictEqual(valueAt(text, place), entry.value)) return text;
  return withValue(text, place ?? (entry.isItem ? [...entry.at, -1] : entry.at), entry.value);
}

/** What is left empty goes with it. */
function withoutEntry(text: string, entry: Entry): string {
  const place = [...(placeOf(text, entry) ?? [])];
  while (place.length > 1 && Object.keys(valueAt(text, place.slice(0, -1)) as object).length === 1) place.pop();
  return place.length > 0 ? withValue(text, [...place], undefined) : text;
}

/** The file keeps its comments and its layout. */
export const entriesIn = (path: string, ...entries: Entry[]): Edit => ({
  path,
  add(text) {
    try {
      return entries.reduce(withEntry, text?.trim() ? text : '{}\n');
    } catch {
      throw inTheWay(path);
    }
  },
  remove(text) {
    const rest = entries.reduce(withoutEntry, text);
    return rest !== text && /^\s*\{\s*\}\s*$/.test(rest) ? null : rest;
  },
  validate(text) {
    const errors: ParseError[] = [];
    parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    if (errors[0]) throw unreadable(path, 'JSON', printParseErrorCode(errors[0].error));
  },
});
