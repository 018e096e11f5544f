import type { Message } from '../../core/messages/message.ts';

/** The agent is asked to mend both. If it does not, a problem fails the attempt, and a doubt is only reported. */
export interface Flaws {
  problems: Message[];
  doubts?: Message[];
}
