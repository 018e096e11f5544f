import { useLocale } from 'next-intl';
import { sayIn } from '../../lib/documents/language.ts';
import { withoutCodes } from '../../lib/terminal-codes.ts';
import { koreanLabel } from '../../lib/workflows/build/parse/features.ts';

/** For the server's own messages, which arrive in English. */
export function useSay() {
  const say = sayIn(useLocale());
  return (text: string) => say(withoutCodes(text));
}

export const useFeatureName = () => (useLocale() === 'ko' ? koreanLabel : String);
