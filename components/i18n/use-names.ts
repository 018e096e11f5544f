import { useLocale } from 'use-intl';
import { say, wordIfKnown, wordsOf } from '../../lib/core/messages/index.ts';
import { koreanLabel } from '../../lib/project/descriptions/features.ts';

export const useFeatureName = () => (useLocale() === 'ko' ? koreanLabel : String);

/** For a status, an industry or the like that the server gives as programs know it. */
export function useWord() {
  const language = useLocale();
  return (name: string) => wordsOf(wordIfKnown(name), language);
}

/** For a task's key. Those of Zeus's own tasks become words. */
export function useTaskName() {
  const language = useLocale();
  return (task: string) => wordsOf(say.task.named({ task }), language);
}

export const TaskName = ({ task }: { task: string }) => useTaskName()(task);
