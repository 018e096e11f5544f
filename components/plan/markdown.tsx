import markdownIt from 'markdown-it';
import { type MouseEvent, useMemo } from 'react';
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

const OWN_LINK = '#link-';

const addressOf = (text: string, links: Linked[] = []) => {
  const index = links.findIndex((link) => [link.text, markdown.normalizeLink(link.text)].includes(text));
  return index < 0 ? null : OWN_LINK + index;
};

markdown.core.ruler.push('own_links', ({ tokens, env, Token }) => {
  for (const token of tokens) {
    let isInLink = false;
    token.children =
      token.children?.flatMap((child) => {
        if (child.tag === 'a') isInLink = child.nesting === 1;
        const named = child.type === 'code_inline' && !isInLink ? child.content : child.attrGet('href');
        const href = addressOf(String(named), env.links as Linked[]);
        if (!href) return child;
        if (isInLink) return Object.assign(child, { attrs: [['href', href]] });
        return [
          Object.assign(new Token('link_open', 'a', 1), { attrs: [['href', href]] }),
          child,
          new Token('link_close', 'a', -1),
        ];
      }) ?? null;
  }
});

const FRONT_MATTER = /^---\n([\s\S]*?)\n---\n/;

interface Linked {
  /** A code span, or the address of a link. */
  text: string;
}

interface Props<Link> {
  text: string;
  links?: Link[];
  onLink?(link: Link | undefined): void;
}

export function Markdown<Link extends Linked>({ text, links, onLink }: Props<Link>) {
  const html = useMemo(() => {
    const shown = withoutCodes(text).replace(FRONT_MATTER, (_, yaml) => `~~~\n${yaml.trim()}\n~~~\n`);
    return { __html: markdown.render(shown, { links }) };
  }, [text, links]);
  function follow(event: MouseEvent) {
    const href = (event.target as Element).closest('a')?.getAttribute('href');
    if (!href?.startsWith(OWN_LINK)) return;
    event.preventDefault();
    onLink?.(links?.[Number(href.slice(OWN_LINK.length))]);
  }
  // markdown-it has escaped all of the text.
  return <div className="prose" onClickCapture={follow} dangerouslySetInnerHTML={html} />;
}
