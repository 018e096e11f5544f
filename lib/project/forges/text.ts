// Text on its way from a forge to an agent, and from an agent to a forge.

import markdownIt from 'markdown-it';
import { withoutCodes } from '../../core/messages/terminal-codes.ts';
import { masked } from '../../system/machine/secrets.ts';

const markdown = markdownIt({ html: true });

/** Characters that a page does not show, and a model still reads. */
const UNSEEN = /[\u{e0000}-\u{e007f}\u200b\u2060-\u2064\u202a-\u202e\u2066-\u2069\ufeff\0]/gu;

/** Whether the character at an offset is in a block of code. */
function codeIn(text: string): (offset: number) => boolean {
  const starts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const blocks = markdown
    .parse(text, {})
    .flatMap(({ type, map }) => (/^(fence|code_block)$/.test(type) && map ? [map] : []));
  return (offset) => blocks.some(([from, to]) => offset >= (starts[from] ?? 0) && offset < (starts[to] ?? Infinity));
}

/** What a reader of the page sees: nothing of HTML comments, or of link definitions that are used as comments. */
export function visibleText(source: string): string {
  const text = withoutCodes(source.replace(/\r\n?/g, '\n')).replace(UNSEEN, '');
  const isCode = codeIn(text);
  const openings = /`<!--[^`\n]*`|<!--|^ {0,3}\[[^\]\n]*\]: *(?:#|<>).*/gm;
  let [shown, from] = ['', 0];
  for (let found = openings.exec(text); found; found = openings.exec(text)) {
    const [{ index }, [opening]] = [found, found];
    if (isCode(index) || (opening.startsWith('`') && text[index - 1] !== '\\')) continue;
    const end = opening.includes('<!--') ? text.indexOf('-->', index + 4) : index + opening.length - 3;
    shown += text.slice(from, index);
    from = end < 0 ? text.length : end + 3;
    openings.lastIndex = from;
  }
  return (shown + text.slice(from)).replace(/\n{3,}/g, '\n\n').trim();
}

/**
 * Markdown that can only be read. It mentions nobody, closes no issue, loads no picture, hides nothing, and is no
 * command to GitLab or a bot. Code is left as it is.
 */
export function inert(source: string): string {
  const text = masked(withoutCodes(source.replace(/\r\n?/g, '\n'))).trim();
  const isCode = codeIn(text);
  const active =
    /(?<![\\`])`[^`\n]+`(?!`)|(?<![\w\\])@(?=\w)|(?<!\\)<(?=[!?/a-z])|!(?=\[)|^ *\/(?=\w)|\b(?:clos|fix|resolv|implement)\w*(?=:? +(?:issues? +)?(?:[\w./-]*#\d|https?:))/gim;
  const safe = text.replace(active, (found, offset) => {
    if (isCode(offset) || found.startsWith('`')) return found;
    if (found.endsWith('/')) return `\u200b${found}`;
    return `${found.slice(0, 1)}\u200b${found.slice(1)}`;
  });
  // A block of code that is left open would swallow what Zeus writes after it.
  const last = markdown.parse(`${safe}\n\nend`, {}).at(-1);
  return last?.type === 'fence' ? `${safe}\n${last.markup}` : safe;
}
