import { closest, distance } from 'fastest-levenshtein';
import type { Message } from '../../../core/messages/message.ts';
import { essenceOf } from '../../../project/plans/loose.ts';
import { workflowSays } from '../messages/index.ts';

/** Something wrong in a file, at the value that `path` leads to. */
export interface Mistake {
  path: PropertyKey[];
  text: Message;
  /** The mistake is in the key itself. */
  isOfKey?: boolean;
  /** The part of the value in which it is. */
  within?: string;
}

const MOST_LISTED = 25;

/** The nearest of the known names or, where none is near, all of them. */
export function suggestion(typed: string, known: string[]): Message {
  if (known.length === 0) return '';
  const essences = known.map(essenceOf);
  const essence = essenceOf(typed.slice(0, 100));
  const nearest = closest(essence, essences);
  return distance(essence, nearest) <= Math.max(2, essence.length / 2)
    ? workflowSays.didYouMean({ name: known[essences.indexOf(nearest)] ?? '' })
    : workflowSays.thereAre({ names: known.slice(0, MOST_LISTED).join(', ') });
}
