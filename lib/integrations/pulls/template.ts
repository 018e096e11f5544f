// A repository's template for pull requests, and how Zeus's text goes into it.

import { document } from '../../core/messages/markdown.ts';
import { pathsIn, readFileAt } from '../../system/git/git.ts';

const FOLDERS = ['.github', '.gitea', '.forgejo', '.gitlab', 'docs'];
const TEMPLATE =
  /^((\.github|\.gitea|\.forgejo|docs)\/)?pull_request_template(\.md|\.txt)?$|^\.gitlab\/merge_request_templates\/default\.md$/i;
const MAX_LENGTH = 10_000;

export async function templateAt(repo: string, commit: string): Promise<string> {
  const atTop = ['pull_request_template.md', 'PULL_REQUEST_TEMPLATE.md'];
  const path = (await pathsIn(repo, commit, ...FOLDERS, ...atTop)).find((one) => TEMPLATE.test(one));
  return ((path && (await readFileAt(repo, commit, path))) || '').slice(0, MAX_LENGTH);
}

/** In the order in which they choose a heading. */
const PLACES = {
  closes: /\b(issues?|tickets?|closes|fixes)\b|이슈/i,
  proof: /\b(test(s|ed|ing)?|verif\w*|validat\w*|qa|evidence)\b|테스트|검증|확인 방법/i,
  why: /\b(why|motivation|context|background|reasons?|purpose|problem)\b|이유|배경|목적/i,
  what: /\b(what|summary|descri\w*|changes?|overview|solution)\b|변경|작업|내용|요약|개요|설명/i,
};
type Part = keyof typeof PLACES;
const NO_PLACE = /check ?list|\b(type|kind)s? of\b|breaking|체크 ?리스트|유형|종류/i;

/** With `#`, underlined, or in bold on a line of its own. */
const HEADING = /^ {0,3}#{1,6} +\S.*|^\S.*\n(?:={3,}|-{3,}) *$|^\*\*[^*\n]+\*\*:? *$/gm;
const OPEN_REFERENCE = /^[-* ]*(close|fixe|resolve)s?:? *#? *(\(.*\)|<.*>|x+)? *$/gim;

/** The paragraph of prose with which a section begins says what to write there. */
const HINT = /^\s*[\p{L}_(].*(\n[\p{L}_(].*)*/u;

const tidy = (text: string) =>
  text
    .replace(/^ *[-*+] *$/gm, '')
    .replace(/\n\s*\n/g, '\n\n')
    .trim();

/**
 * Puts each part under the heading that asks for it. The rest of the template stays, without its hints and with no box
 * ticked. A part without such a heading gets its own, above the template or below it.
 */
export function fillTemplate(template: string, parts: Record<Part, { heading: string; text: string }>): string {
  const source = template
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/^\s*---\n(\w+:.*\n|[ -].*\n)*?---\n/, '')
    .replace(/<!--[\s\S]*?(-->|$)/g, '')
    .replace(OPEN_REFERENCE, '');
  const headings = [...source.matchAll(HEADING)];
  const placed = new Map<number, Part>();
  for (const [part, pattern] of Object.entries(PLACES) as [Part, RegExp][]) {
    const found = headings.find(
      ({ 0: text, index }) => pattern.test(text) && !NO_PLACE.test(text) && !placed.has(index),
    );
    if (found && parts[part].text) placed.set(found.index, part);
  }
  const sections = headings.map(({ 0: heading, index }, nth) => {
    const [part, rest] = [placed.get(index), source.slice(index + heading.length, headings[nth + 1]?.index)];
    return part
      ? `${heading}\n\n${parts[part].text}\n\n${tidy(rest.replace(HINT, ''))}`
      : `${heading}\n\n${tidy(rest)}`;
  });
  const filled = [tidy(source.slice(0, headings[0]?.index)), ...sections].map((block) => block.trim());
  const own = (part: Part) => {
    const { heading, text } = parts[part];
    return text && ![...placed.values()].includes(part) ? [heading && `## ${heading}`, text] : [];
  };
  return document(...own('closes'), ...own('what'), ...filled, ...own('why'), ...own('proof'));
}
