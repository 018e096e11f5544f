// A change's title, from the words of its request.

import { oneLine } from '../../core/messages/markdown.ts';

const MAX_TITLE = 72;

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
