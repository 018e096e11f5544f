// The files that an answer names.

import { posix } from 'node:path';
import markdownIt from 'markdown-it';
import type { Mention } from './state.ts';

const MOST_FILES = 100;
const PLACE = /^(?:\.\/)?(.+?)(?:(?::|#L)(\d+)(?:[-–:]L?\d+)?)?$/;

/** A name without its folders counts if only one file has it. `paths` are those of the repository. */
export function mentionsIn(answer: string, paths: string[], subfolder: string): Mention[] {
  const markdown = markdownIt();
  const tokens = markdown.parse(answer, {}).flatMap(({ children }) => children ?? []);
  const texts = tokens.flatMap((token) => {
    const address = token.type === 'link_open' && token.attrGet('href');
    return address ? markdown.normalizeLinkText(String(address)) : token.type === 'code_inline' ? token.content : [];
  });
  const mentions = [...new Set(texts)].flatMap((text) => {
    const [, name = '', line] = PLACE.exec(text) ?? [];
    const [only, ...others] = paths.filter((path) => path.endsWith(`/${name}`));
    const exact = [posix.join(subfolder, name), name].find((one) => paths.includes(one));
    const path = exact ?? (others.length === 0 ? only : undefined);
    return path ? { text, path, line: line ? Number(line) : null } : [];
  });
  return mentions.slice(0, MOST_FILES);
}
