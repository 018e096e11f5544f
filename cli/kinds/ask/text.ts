import { lines, paragraphs } from '../../../lib/core/messages/message.ts';
import { askSays } from '../../../lib/kinds/ask/messages/index.ts';
import type { KindText } from '../kind.ts';

export const text: KindText = {
  facts: {},
  keepsNoFiles: true,
  brief: ({ id, answer, headline, shortfalls }) =>
    answer ? paragraphs(answer, askSays.goOn({ run: id })) : lines(headline, ...shortfalls),
};
