// A person's comments on lines, which are gathered until they are sent as one follow-up.

import { code } from '../../lib/core/messages/markdown.ts';
import { useKept } from '../data/use-kept.ts';

export interface Place {
  file: string;
  line: number;
  isRemoved: boolean;
  code: string;
}

export type Comment = Place & { text: string };

const CODE_QUOTED = 200;

export const isAt = (comment: Place, place: Place) =>
  comment.file === place.file && comment.line === place.line && comment.isRemoved === place.isRemoved;

export function useComments(run: string) {
  const [kept, keep] = useKept<Comment[]>(`${run}:comments`, 'lasting');
  const comments = kept ?? [];
  function write(place: Place, text: string): void {
    const all = [...comments.filter((one) => !isAt(one, place)), ...(text ? [{ ...place, text }] : [])];
    keep(all.length > 0 ? all : null);
  }
  return { comments, write, clear: () => keep(null) };
}

/** What was said first comes first, since a run is titled by how its request begins. */
export const commentsAsText = (comments: Comment[], removed: string) =>
  comments
    .filter(({ text }) => text.trim())
    .toSorted((a, b) => a.file.localeCompare(b.file) || a.line - b.line)
    .map(({ file, line, isRemoved, code: written, text }) => {
      const place = [
        `${file}:${line}`,
        isRemoved && `(${removed})`,
        written.trim() && code(written.trim().slice(0, CODE_QUOTED)),
      ];
      return `${text.trim()}\n↳ ${place.filter(Boolean).join(' ')}`;
    })
    .join('\n\n');
