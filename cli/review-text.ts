// A review in the terminal.

import { join, relative } from 'node:path';
import { say, word } from '../lib/core/messages/index.ts';
import { indented, joined, lines, type Message, paragraphs } from '../lib/core/messages/message.ts';
import { placed } from '../lib/core/rules/remarks.ts';
import type { RunJson } from '../lib/kinds/types.ts';
import type { ReviewItemJson, ReviewJson } from '../lib/shared/api/review.ts';

const MOST_SHOWN = 15;

/** Inside the repository a path is given from here, so that a terminal or an agent can open it. */
const fromHere = (top: string, file: string) =>
  relative(top, process.cwd()).startsWith('..') ? file : relative('.', join(top, file));

function rowOf({ file, line, text, namesPlace, evidence }: ReviewItemJson, top: string): Message {
  const words = [text, evidence ?? []].flat().join('\n').replaceAll('\n', '\n    ');
  return indented(2, placed({ file: file && !namesPlace ? fromHere(top, file) : null, line, text: words }));
}

function listOf({ title, items }: ReviewJson['sections'][number], top: string): Message {
  const more = items.length > MOST_SHOWN && indented(2, say.review.more({ count: items.length - MOST_SHOWN }));
  return lines(`${title}:`, ...items.slice(0, MOST_SHOWN).map((item) => rowOf(item, top)), more);
}

/** The verdict in one line, and then its sections. */
export const verdictText = ({ result, status, headline, review }: RunJson): Message =>
  paragraphs(
    joined([word(result ?? status), headline], ': '),
    ...(review?.sections ?? []).map((section) => listOf(section, review?.top ?? '')),
  );
