// What a listed user's message asks for.

import { basename } from 'node:path';
import { say } from '../../core/messages/index.ts';
import { lines, type Message } from '../../core/messages/message.ts';
import type { Kind } from '../../kinds/kind.ts';

export type Command =
  | { does: 'start'; request: { kind: string; dir: string } }
  | { does: 'answer'; option: string; note: string }
  | { does: 'cancel' | 'resume' }
  | { does: 'say'; text: Message };

const IN_THREAD: Record<string, 'answer' | 'cancel' | 'resume'> = {
  ...{ answer: 'answer', cancel: 'cancel', resume: 'resume' },
  ...{ 답: 'answer', 취소: 'cancel', 재개: 'resume' },
};

const folded = (text: string) => text.normalize('NFC').toLowerCase();

function firstWord(text: string): [word: string, rest: string] {
  const [, word = '', rest = ''] = /^(\S*)\s*(.*)$/s.exec(text.trim()) ?? [];
  return [folded(word).replace(/[:,]$/, ''), rest];
}

const namesOf = (dirs: string[]) => dirs.map((dir) => basename(dir)).join(', ');

const help = (kinds: Kind[], dirs: string[]) =>
  lines(
    say.chat.help,
    ...kinds.map(({ inChat }) => inChat?.usage),
    dirs.length > 1 && say.chat.nameRepository({ names: namesOf(dirs) }),
    say.chat.helpInThread,
  );

/** `[in REPOSITORY] KIND …`, where there is more than one repository to choose from. */
export function commandIn(text: string, kinds: Kind[], dirs: string[]): Command {
  const [first, rest] = firstWord(text);
  if (Object.hasOwn(IN_THREAD, first)) {
    const [does = 'answer', [option, note]] = [IN_THREAD[first], firstWord(rest)];
    // "Cancel the order page" is no order to end the run.
    if (does === 'answer' || !rest) return does === 'answer' ? { does, option, note } : { does };
  }
  const [name, asked] =
    first === 'in' ? firstWord(rest) : first.endsWith('에서') ? [first.slice(0, -2), rest] : [null, text];
  const [word, words] = firstWord(asked);
  const kind = kinds.find(({ inChat }) => inChat?.words.includes(word));
  if (!kind?.inChat || !words) return { does: 'say', text: help(kinds, dirs) };
  const [dir, another] = dirs.filter((one) => name === null || [one, basename(one)].map(folded).includes(name));
  if (!dir || another)
    return {
      does: 'say',
      text: dirs.length > 0 ? say.chat.nameRepository({ names: namesOf(dirs) }) : say.chat.noRepository,
    };
  return { does: 'start', request: { ...kind.inChat.read(words), kind: kind.name, dir } };
}
