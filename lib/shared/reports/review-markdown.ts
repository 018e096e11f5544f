// A review in a report or a comment.

import { say } from '../../core/messages/index.ts';
import { bullets, code, fenced, plain } from '../../core/messages/markdown.ts';
import { placeOfRemark } from '../../core/rules/remarks.ts';
import { type Played, SIDES } from '../../core/rules/state/pages.ts';
import type { ReviewItem, RunReview } from './review.ts';
import type { Writer } from './writer.ts';

function rowOf(item: ReviewItem, { text, message }: Writer): string {
  if (item.evidence) return `**${message(item.text)}** ${message(item.evidence)}`;
  const [first = '', ...rest] = text(item.text).split('\n');
  const [place, more] = [!item.namesPlace && placeOfRemark(item), rest.join('\n').trim()];
  return `${place ? `${code(place)} ` : ''}${message(first)}${more && `\n\n${fenced(more).replace(/^/gm, '  ')}\n`}`;
}

function picturesOf(page: Played, { text, message, picture }: Writer): (string | false)[] {
  const sides = SIDES.flatMap((side): (string | false)[] => {
    const [label, name, cause] = [text(say.pages[side]), page[side], page.problems?.[side] ?? ''];
    const caption = name ? `${code(name)} ${message(cause)}` : message(say.pages.missing({ cause }));
    return [`${label}: ${caption}`.trim(), picture(label, name)];
  });
  return [`### ${page.title ? plain(page.title) : code(page.path)}`, ...sides];
}

export function reviewSections({ sections, pages }: RunReview, writer: Writer, most = Infinity): string[] {
  const { text, section } = writer;
  const lists = sections.map(({ title, items }) =>
    section(
      title,
      bullets(items.slice(0, most).map((item) => rowOf(item, writer))),
      items.length > most && text(say.review.more({ count: items.length - most })),
    ),
  );
  return pages.length > 0
    ? [...lists, section(say.pages.heading, ...pages.flatMap((page) => picturesOf(page, writer)))]
    : lists;
}
