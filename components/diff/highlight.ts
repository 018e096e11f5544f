import { type HunkData, tokenize } from 'react-diff-view';
import { refractor } from 'refractor';
import tsx from 'refractor/tsx';

refractor.register(tsx);

const ALIASES: Record<string, string> = { js: 'jsx', mjs: 'jsx', cjs: 'jsx', mts: 'ts', vue: 'html', rs: 'rust' };
/** Minified code is not worth the time that it takes. */
const MAX_LINE_LENGTH = 2000;

/** The diff library expects the older form of the highlighter's result. */
const highlighter = { highlight: (text: string, language: string) => refractor.highlight(text, language).children };

export function tokensOf(path: string, hunks: HunkData[]) {
  const extension = path.split('.').at(-1)?.toLowerCase() ?? '';
  const language = Object.hasOwn(ALIASES, extension) ? (ALIASES[extension] ?? '') : extension;
  const isReadable = hunks.every(({ changes }) => changes.every(({ content }) => content.length < MAX_LINE_LENGTH));
  if (!isReadable || !refractor.registered(language)) return null;
  return tokenize(hunks, { highlight: true, language, refractor: highlighter as unknown as typeof refractor });
}
