// A change's title and branch, from the words of its request.

import { oneLine } from '../../core/messages/markdown.ts';

const [MAX_TITLE, MAX_SLUG] = [72, 40];
const FILLER = /^(a|an|the|please|to|of|in|on|for|is|it|that|this|and|좀|제발)$/;

/** Its first sentence, without the marks of a heading or a list. */
export function titleOf(request: string): string {
  const line = request.split(/\r\n?|\n/).find((one) => /[\p{L}\p{N}]/u.test(one) && !/^\s*(```|~~~)/.test(one)) ?? '';
  const words = oneLine(line.normalize('NFC').slice(0, 1000))
    .replace(/^(?:#+ |[>*+•-] |\d+[.)] |\[[ x]\] )+/i, '')
    .replace(/^\*\*(.*)\*\*$/, '$1')
    .replace(/^(please|can you|could you),? (please )?/i, '');
  const sentence = [...words.replace(/(?<=\S{2})(?<!e\.g|i\.e|etc)[.!?。](\s.*|$)/, '')];
  const cut =
    sentence.length > MAX_TITLE
      ? `${sentence
          .slice(0, MAX_TITLE - 1)
          .join('')
          .replace(/ \S{0,20}$/, '')}…`
      : sentence.join('');
  return cut.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase()) || 'Make the change';
}

export function slugOf(title: string, issue?: number): string {
  const words =
    title
      .toLowerCase()
      .replace(/['’]/g, '')
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const kept = [...(issue ? [String(issue)] : []), ...words.filter((word) => !FILLER.test(word))];
  const fitting = kept.filter((_, index) => index === 0 || kept.slice(0, index + 1).join('-').length <= MAX_SLUG);
  return [...fitting.join('-')].slice(0, MAX_SLUG).join('') || 'change';
}
