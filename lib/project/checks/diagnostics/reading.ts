// What the readers of tools' output share.

/** A place that a compiler or a linter complains of, or a test that failed. */
export interface Complaint {
  /** The failed test's name. */
  test: string | null;
  message: string;
  expected: string | null;
  actual: string | null;
  /** As the tool names it: from its folder, absolute, or only the path's end. */
  file: string | null;
  line: number | null;
}

export type Reader = (output: string) => Complaint[];

export const NO_VALUES = { expected: null, actual: null };

export const firstLine = (text: string) => text.trim().split('\n')[0] ?? '';

/** The text from each match of a heading up to the next, with the heading's first group. */
export function blocks(output: string, heading: RegExp): { name: string; body: string }[] {
  const found = [...output.matchAll(heading)];
  return found.map((match, index) => ({
    name: match[1]?.trim() ?? '',
    body: output.slice(match.index + match[0].length, found[index + 1]?.index),
  }));
}

/** Reads places with a pattern that has the groups `file`, `line` and `message`, and maybe `rule` and `detail`. */
export const matching =
  (pattern: RegExp): Reader =>
  (output) =>
    [...output.matchAll(pattern)].map(({ groups: { file = '', line, rule, message = '', detail = '' } = {} }) => ({
      test: null,
      file,
      line: Number(line),
      message: [rule, message.trim() + detail.replaceAll('[ERROR] ', '')].filter(Boolean).join(': '),
      ...NO_VALUES,
    }));
