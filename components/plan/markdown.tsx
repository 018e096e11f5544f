import markdownIt from 'markdown-it';
import { useMemo } from 'react';
import { withoutCodes } from '../../lib/core/messages/terminal-codes.ts';

/** An agent wrote it, so it gets no HTML, and no picture that would be fetched. */
const markdown = markdownIt({ html: false }).disable('image');
markdown.core.ruler.push('within_a_page', ({ tokens }) => {
  for (const token of tokens) {
    if (token.type.startsWith('heading_')) token.tag = `h${Math.min(6, Number(token.tag[1]) + 1)}`;
    const [first] = token.children ?? [];
    if (first?.type === 'text') first.content = first.content.replace(/^\[ \]/, '☐').replace(/^\[x\]/i, '☑');
    for (const link of token.children?.filter(({ type }) => type === 'link_open') ?? []) {
      link.attrSet('target', '_blank');
      link.attrSet('rel', 'noreferrer');
    }
  }
});

const FRONT_MATTER = /^---\n([\s\S]*?)\n---\n/;

export function Markdown({ text }: { text: string }) {
  const html = useMemo(
    () => markdown.render(withoutCodes(text).replace(FRONT_MATTER, (_, yaml) => `~~~\n${yaml.trim()}\n~~~\n`)),
    [text],
  );
  // markdown-it has escaped all of the text.
  return <div className="prose" dangerouslySetInnerHTML={{ __html: html }} />;
}
