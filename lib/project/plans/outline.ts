// Reads Markdown into its headings and checkboxes, each with the lines that it stands on.
import markdownIt, { type Token } from 'markdown-it';
import { oneLine } from '../../core/messages/markdown.ts';

export interface Heading {
  level: number;
  text: string;
  /** From 0, as are all lines here. */
  line: number;
}

/** A paragraph or code block within a list item, as it was typed. */
export interface Block {
  depth: number;
  source: string;
  isCode: boolean;
}

export interface Checkbox {
  line: number;
  /** The line after its last. */
  end: number;
  /** What is between its brackets, without spaces. */
  sign: string;
  /** Its first paragraph, after the box. */
  source: string;
  blocks: Block[];
  /** The checkboxes within it, at any depth. */
  nested: Checkbox[];
}

export interface Outline {
  /** The text's lines, with loosely typed bullets and headings put right. */
  lines: string[];
  headings: Heading[];
  /** Only those that are not within another. */
  checkboxes: Checkbox[];
  /** Whether a line is within a code fence. */
  isCode(line: number): boolean;
}

/** Blocks are parsed for the whole text, and inline markup only where it is asked for. */
const blocks = markdownIt({ html: true }).disable(['inline', 'text_join', 'linkify', 'replacements', 'smartquotes']);
const inline = markdownIt({ html: true });

/** Titles and steps are cut far below this, and parsing costs more than in proportion beyond it. */
const MAX_LINE_LENGTH = 2000;

const BOX = /^\[\s?([^\s\]]?\ufe0f?)\s?\](?![([:])\s*/u;
const DONE = /^[xv✓✔✅]/iu;
const OPEN = /^[~/]?$/;

export const isDone = ({ sign }: Checkbox) => DONE.test(sign);
export const isOpen = ({ sign }: Checkbox) => OPEN.test(sign);

/** What people type for a list item or a heading, and Markdown would not take for one. No line is added or lost. */
const tidy = (line: string) =>
  line
    .replace(/^([ \t]*)(?:(?:[-*+•◦▪·–—]|\d{1,4}[.)])\s*)?(?=\[[\sxX~]?\](?![([:]))/, '$1- ')
    .replace(/^([ \t]*)[•◦▪]\s*/, '$1- ')
    .replace(/^(#{2,6})(?=[\p{L}\p{N}])/u, '$1 ')
    .replace(/^(#{1,6})\p{Zs}/u, '$1 ')
    .replace(/^[ \t]*<\/?(details|summary)\b.*>\s*$/i, '');

export function outlineOf(text: string): Outline {
  const lines = text
    .replace(/^\ufeff/, '')
    .split(/\r\n|\r|\n/)
    .map(tidy);
  const tokens = blocks.parse(lines.join('\n'), {});
  const inFence = new Uint8Array(lines.length);
  for (const { type, map } of tokens) if (type === 'fence' && map) inFence.fill(1, ...map);
  const isCode = (line: number) => inFence[line] === 1;
  const outline: Outline = { lines, headings: [], checkboxes: [], isCode };
  /** The list items that enclose the token; null for one without a box. */
  const items: (Checkbox | null)[] = [];
  for (const [index, token] of tokens.entries()) {
    const [line = 0] = token.map ?? [];
    const outer = items.find(Boolean);
    if (token.type === 'list_item_open') {
      const checkbox = checkboxOf(token, tokens[index + 1], tokens[index + 2]);
      if (checkbox) (outer?.nested ?? outline.checkboxes).push(checkbox);
      items.push(checkbox);
    } else if (token.type === 'list_item_close') items.pop();
    else if (outer && (token.type === 'inline' || token.type === 'fence')) {
      const source = token.content.replace(BOX, '').replace(/<!--[\s\S]*?(-->|$)/g, '');
      outer.blocks.push({ depth: items.length, source, isCode: token.type === 'fence' });
    } else if (token.type === 'heading_open' && !outer) {
      outline.headings.push({ level: Number(token.tag[1]), text: textOf(tokens[index + 1]?.content ?? ''), line });
    }
  }
  return outline;
}

function checkboxOf(item: Token, first: Token | undefined, content: Token | undefined): Checkbox | null {
  // A lone dash under an item's text makes Markdown take that text for a heading.
  if (!content || (first?.type !== 'paragraph_open' && first?.type !== 'heading_open')) return null;
  const [box, sign = ''] = BOX.exec(content.content) ?? [];
  // `[P]` and `[1]` are labels.
  if (!box || (/[\p{L}\p{N}]/u.test(sign) && !DONE.test(sign))) return null;
  const [line = 0, end = 0] = [first.map?.[0], item.map?.[1]];
  return { line, end, sign, source: content.content.slice(box.length), blocks: [], nested: [] };
}

function wordsOf({ type, content, markup }: Token): string {
  if (type === 'softbreak' || type === 'hardbreak') return ' ';
  if (type === 'html_inline' && content.startsWith('<!--')) return '';
  // In a plan, underscores within a line are far more often a name, such as __init__.py, than emphasis.
  return markup.startsWith('_') && type !== 'text' ? markup : content;
}

/** Inline Markdown as a reader sees it, on one line. */
export const textOf = (source: string) =>
  oneLine((inline.parseInline(source.slice(0, MAX_LINE_LENGTH), {})[0]?.children ?? []).map(wordsOf).join(''));

export const headingsOf = (text: string) => outlineOf(text).headings.map((heading) => heading.text);

export const asSteps = (checkboxes: Checkbox[]) =>
  checkboxes
    .filter((box) => isDone(box) || isOpen(box))
    .map((box) => ({ text: textOf(box.source), done: isDone(box) }));

/** A text's checkboxes, nested ones too. Those in code blocks and comments are none. */
export const stepsOf = (text: string) => asSteps(outlineOf(text).checkboxes.flatMap((box) => [box, ...box.nested]));
