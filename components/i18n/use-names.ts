import { useLocale } from 'next-intl';
import { koreanLabel } from '../../lib/descriptions/features.ts';
import { wordIfKnown, wordsOf } from '../../lib/messages/index.ts';

export const useFeatureName = () => (useLocale() === 'ko' ? koreanLabel : String);

/** For a status, an industry or the like that the server gives as programs know it. */
export function useWord() {
  const language = useLocale();
  return (name: string) => wordsOf(wordIfKnown(name), language);
}
