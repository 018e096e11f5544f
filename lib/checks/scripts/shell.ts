// As much of a shell command as can be told without running it.

const QUOTED = /"(?:\\.|[^"\\])*"|'[^']*'/g;

/** The text with what is in quotes blanked out, so that places in it are still those of the text. */
export const unquoted = (text: string) => text.replace(QUOTED, (part) => '_'.repeat(part.length));

export const wordsOf = (command: string) =>
  (command.match(/(?:"(?:\\.|[^"\\])*"|'[^']*'|[^\s"'])+/g) ?? []).map((word) =>
    word.replace(QUOTED, (part) => part.slice(1, -1)),
  );

/** The commands that `&&` joins. Null for a script with any other structure. */
export function stepsOf(script: string): string[] | null {
  const bare = unquoted(script);
  if (/\|\||[;()`\n]|<</.test(bare)) return null;
  const ends = [...[...bare.matchAll(/&&/g)].map(({ index }) => index), script.length];
  return ends.map((end, at) => script.slice(at === 0 ? 0 : (ends[at - 1] ?? 0) + 2, end).trim()).filter(Boolean);
}
