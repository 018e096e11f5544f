import { useLocale } from 'next-intl';
import { koreanLabel } from '../../lib/descriptions/features.ts';
import { sayIn } from '../../lib/messages/language.ts';
import { withoutCodes } from '../../lib/messages/terminal-codes.ts';

/** For the server's own messages, which arrive in English. */
export function useSay() {
  const say = sayIn(useLocale());
  return (text: string) => say(withoutCodes(text));
}

export const useFeatureName = () => (useLocale() === 'ko' ? koreanLabel : String);
